// What this phone holds of each game that it has scanned. Every reader is reactive.

import { makeLasting } from "../../shared/other-tabs";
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

/** The change starts from what is stored, so tabs can share a card. */
export function update(change: (visit: Visit) => Visit, id = gameId()) {
  const before = visit(id);
  const after = JSON.stringify(change(before));
  if (after !== JSON.stringify(before)) storage.write(PREFIX + id, after);
}

/** For a change that the guest has made, which another tab mustn't write over. */
export const edit = (change: (visit: Visit) => Visit, id = gameId()) =>
  makeLasting((each) => update(each, id), change);

export const dab = (number: number) =>
  edit((now) => ({
    ...now,
    dabs: now.dabs.includes(number) ? now.dabs.filter((each) => each !== number) : [...now.dabs, number],
  }));

/** Turning it off leaves the dabs that it made. */
export const setAutomatic = (isAutomatic: boolean) =>
  update((now) => ({ ...now, isAutomatic, dabs: [...marksOf(now)] }));

export const setAlerted = (isAlerted: boolean) => update((now) => ({ ...now, isAlerted }));
