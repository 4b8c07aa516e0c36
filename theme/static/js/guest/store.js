// What this phone holds of each game that it has scanned. The address says which one is open.

import * as storage from "../core/storage.js";

/** @import {Visit} from "../rules/guest.js" */

const KIND = "guest.";
const changes = new EventTarget();

export const gameId = () => /[#&]game=(\w+)/i.exec(location.hash)?.[1].toLowerCase() ?? "";

/** @returns {Visit} */
const blank = () => ({
  game: null,
  live: null,
  asking: null,
  ticket: null,
  ended: null,
  dabs: [],
  isAutomatic: false,
  won: [],
  outcome: null,
  diplomas: [],
  diplomaDueSince: 0,
});

/** @returns {Visit} */
export const visit = (id = gameId()) => ({ ...blank(), ...Object(storage.readJson(KIND + id)) });

/** The ids of the games in which this phone has a card. */
export const gamesPlayed = () =>
  storage
    .keys(KIND)
    .map((key) => key.slice(KIND.length))
    .filter((id) => visit(id).ticket);

/**
 * It reads what is stored each time, so that a second tab loses nothing.
 * @param {(visit: Visit) => Partial<Visit>} change
 */
export function update(change) {
  const before = visit();
  const after = JSON.stringify({ ...before, ...change(before) });
  if (after !== JSON.stringify(before)) storage.write(KIND + gameId(), after);
  changed();
}

export const changed = () => changes.dispatchEvent(new Event("change"));

/** @param {(visit: Visit) => void} draw Called now, and at each change. */
export function onChange(draw) {
  const redraw = () => draw(visit());
  changes.addEventListener("change", redraw);
  storage.onOutsideChange(redraw);
  redraw();
}
