// What this device knows of each group that it has sat in. A note outlasts the seat, until the player drops it.

import * as storage from "../core/storage.js";
import * as cards from "./store.js";

/** @import { Summary } from "../rules/standings.js" */

/**
 * @typedef {object} Note
 * @property {string} id The group's.
 * @property {string} name
 * @property {string} alias
 * @property {string} cardId The card that was last known to hold the seat.
 * @property {string | null} expiresAt That card's.
 * @property {Summary} [latest]
 * @property {number} [at] When the server last confirmed `latest`.
 * @property {Summary} [seen] What the player has taken in. The news is the difference.
 * @property {Ending | null} ending Why the seat is gone.
 *
 * @typedef {{why: "removed" | "out" | "expired" | "gone" | "handedOn", cardId?: string}} Ending
 */

const PREFIX = "group.";

/** @param {string} id */
export function get(id) {
  const note = /** @type {Note | null} */ (storage.readJson(PREFIX + id));
  return note?.id === id ? note : null;
}

export const all = () => storage.keys(PREFIX).flatMap((key) => get(key.slice(PREFIX.length)) ?? []);

/** @param {Note} note */
export function put(note) {
  if (JSON.stringify(note) === storage.read(PREFIX + note.id)) return;
  storage.write(PREFIX + note.id, JSON.stringify(note));
  cards.changed();
}

/**
 * @param {string} id
 * @param {(note: Note) => Partial<Note>} change Not called if there is no such note.
 */
export function update(id, change) {
  const note = get(id);
  if (note) put({ ...note, ...change(note) });
}

/** @param {string} id */
export function drop(id) {
  storage.write(PREFIX + id, null);
  cards.changed();
}
