// The cards that this device holds. Every change reads the stored card first, so two tabs never undo each other.

import * as storage from "../core/storage.js";
import { CELLS, SITUATIONS } from "../rules/card.js";
import { make } from "./card.js";

/** @import { Card } from "./card.js" */

const changes = new EventTarget();

/** Says that something which screens are drawn from has changed. */
export const changed = () => changes.dispatchEvent(new Event("change"));
storage.onOutsideChange(changed);

/** @param {() => void} listener Called after any change, from this tab or another. */
export const onChange = (listener) => changes.addEventListener("change", listener);

/**
 * @param {string | null | undefined} id Its own, or one that it had before.
 * @returns {Card | null}
 */
export const get = (id) => (id && (read(id) ?? all().find((card) => card.formerIds.includes(id)))) || null;

export function current() {
  const card = get(storage.read("currentCardId"));
  return card?.discarded ? null : card;
}

/** Oldest first. */
export const all = () =>
  storage
    .keys("card.")
    .flatMap((key) => read(key.slice("card.".length)) ?? [])
    .sort((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt));

/**
 * @param {Card} card
 * @param {{play?: boolean}} [options] With `play`, it becomes the current card.
 */
export function put(card, { play = false } = {}) {
  storage.write(`card.${card.id}`, JSON.stringify(card));
  if (play) storage.write("currentCardId", card.id);
  changed();
}

/**
 * @param {string} id
 * @param {(card: Card) => Partial<Card>} change Not called if the card is gone.
 * @returns {boolean} Whether anything changed.
 */
export function update(id, change) {
  const card = get(id);
  const next = card && { ...card, ...change(card) };
  if (!next || JSON.stringify(next) === JSON.stringify(card)) return false;
  put(next);
  return true;
}

/**
 * Files a card under the id that the server gave it.
 * @param {string} oldId
 * @param {Card} card
 */
export function rename(oldId, card) {
  storage.write(`card.${card.id}`, JSON.stringify({ ...card, formerIds: [...card.formerIds, oldId] }));
  if (storage.read("currentCardId") === oldId) storage.write("currentCardId", card.id);
  remove(oldId);
}

/** @param {string} id */
export function remove(id) {
  storage.write(`card.${id}`, null);
  changed();
}

/** @param {string} id */
function read(id) {
  const card = make(/** @type {Card} */ (storage.readJson(`card.${id}`)));
  return card.id === id && isWhole(card) ? card : null;
}

/** @param {Card} card Parsed from storage, so nothing about it is certain. */
function isWhole(card) {
  const { secret, cells, marks, sungMarks, createdAt, expiresAt } = card;
  /** @param {Card["marks"]} list */
  const fitsCells = (list) =>
    Array.isArray(list) &&
    list.length === cells.length &&
    list.every((mark, index) => mark === 0 || (cells[index] && (mark === 1 || mark === 2)));
  return (
    (secret === null || typeof secret === "string") &&
    Array.isArray(cells) &&
    cells.every((cell) => cell === null || (typeof cell.id === "string" && typeof cell.text === "string")) &&
    // A called game's diploma may have another shape.
    (card.eventTitle !== null || (cells.length === CELLS && cells.filter(Boolean).length === SITUATIONS)) &&
    fitsCells(marks) &&
    (sungMarks === null || fitsCells(sungMarks)) &&
    [createdAt, expiresAt ?? createdAt, card.sungAt ?? createdAt].every((time) => Date.parse(time) > 0) &&
    [card.unsentMarks, card.trails].every((each) => each?.constructor === Object) &&
    Array.isArray(card.formerIds)
  );
}
