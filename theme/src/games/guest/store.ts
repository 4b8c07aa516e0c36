// What this phone holds of each game that it has scanned. Every reader is reactive.

import * as storage from "../../shared/storage";
import { marksOf, NEW_VISIT, type Visit } from "./visit";

const PREFIX = "guest.";

/** The game in the address, if any. */
export const gameId = () => /[#&]game=(\w+)/i.exec(location.hash)?.[1].toLowerCase() ?? "";

export const visit = (id = gameId()): Visit => ({ ...NEW_VISIT, ...storage.readJson<Visit>(PREFIX + id) });

/** The ids of the games in which this phone has a card. */
export const gamesPlayed = () =>
  storage
    .keys(PREFIX)
    .map((key) => key.slice(PREFIX.length))
    .filter((id) => visit(id).ticket);

/** The change starts from what is stored, so two tabs never undo each other. */
export function update(change: (visit: Visit) => Visit) {
  const before = visit();
  const after = JSON.stringify(change(before));
  if (after !== JSON.stringify(before)) storage.write(PREFIX + gameId(), after);
}

export const dab = (number: number) =>
  update((now) => ({
    ...now,
    dabs: now.dabs.includes(number) ? now.dabs.filter((each) => each !== number) : [...now.dabs, number],
  }));

/** Turning it off leaves the dabs that it made. */
export const setAutomatic = (isAutomatic: boolean) =>
  update((now) => ({ ...now, isAutomatic, dabs: [...marksOf(now)] }));

export const setAlerted = (isAlerted: boolean) => update((now) => ({ ...now, isAlerted }));
