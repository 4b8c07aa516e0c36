// The cards that this device holds. Every change reads the stored card first, so two tabs never undo each other.

import * as clock from "../core/clock.js";
import * as storage from "../core/storage.js";
import { CELLS, honorific, SITUATIONS } from "../rules/card.js";

/** @import { Mark, Situation } from "../rules/card.js" */

/**
 * A card as it is stored. What the server has yet to hear is part of it, so the queue survives a reload.
 * @typedef {object} Card
 * @property {1} format
 * @property {string} id The server's, or `local-…` until it registers.
 * @property {string | null} secret Null until it registers.
 * @property {(Situation | null)[]} cells
 * @property {Mark[]} marks
 * @property {string} createdAt
 * @property {string | null} expiresAt
 * @property {Mark[] | null} sungMarks Set when the bingo is sung here, before the server knows.
 * @property {string | null} sungAt
 * @property {string | null} completedAt Set when the server has accepted the bingo.
 * @property {string | null} honorific As the server awarded it.
 * @property {string | null} nick As the server has it.
 * @property {Record<string, Mark>} unsentMarks
 * @property {string | null} unsentNick
 * @property {{id: string, name: string, alias: string} | null} group
 * @property {boolean} groupWinner
 * @property {{cardId: string, secret: string} | null} replaces The old card whose seat it has yet to take.
 * @property {boolean} hasEmail
 * @property {boolean} linkShown Its owner link may be in use elsewhere.
 * @property {boolean} discarded It stays only until the server has been told.
 * @property {"expired" | "unknown" | null} trouble Why the server won't vouch for it.
 */

/** The fields that a card starts without. A stored card that lacks one gets it from here. */
const UNPLAYED = {
  format: /** @type {const} */ (1),
  secret: null,
  sungMarks: null,
  sungAt: null,
  completedAt: null,
  honorific: null,
  nick: null,
  unsentMarks: {},
  unsentNick: null,
  group: null,
  groupWinner: false,
  replaces: null,
  hasEmail: false,
  linkShown: false,
  discarded: false,
  trouble: null,
};

const changes = new EventTarget();
const changed = () => changes.dispatchEvent(new Event("change"));
storage.onOutsideChange(changed);

/** @type {Map<string, string>} Local ids, and the ids that the server gave them while this page was open. */
const renamed = new Map();

/** @param {() => void} listener Called after any change, from this tab or another. */
export const onChange = (listener) => changes.addEventListener("change", listener);

/**
 * @param {Pick<Card, "id" | "cells" | "marks" | "createdAt" | "expiresAt"> & Partial<Card>} fields
 * @returns {Card}
 */
export const make = (fields) => ({ ...UNPLAYED, ...fields });

/**
 * @param {string | null} id
 * @returns {Card | null}
 */
export function get(id) {
  const filedAs = renamed.get(id ?? "") ?? id;
  const card = make(/** @type {Card} */ (storage.readJson(`card.${filedAs}`)));
  return card.id === filedAs && isWhole(card) ? card : null;
}

export function current() {
  const card = get(storage.read("currentCardId"));
  return card?.discarded ? null : card;
}

/** Oldest first. */
export const all = () =>
  storage
    .keys("card.")
    .flatMap((key) => get(key.slice("card.".length)) ?? [])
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
 */
export function update(id, change) {
  const card = get(id);
  if (!card) return;
  const next = { ...card, ...change(card) };
  if (JSON.stringify(next) !== JSON.stringify(card)) put(next);
}

/**
 * Files a card under the id that the server gave it.
 * @param {string} localId
 * @param {Card} card
 */
export function rename(localId, card) {
  renamed.set(localId, card.id);
  put(card, { play: storage.read("currentCardId") === localId });
  remove(localId);
}

/** @param {string} id */
export function remove(id) {
  storage.write(`card.${id}`, null);
  changed();
}

/** @param {Card} card */
export const isPastDeadline = (card) => card.expiresAt !== null && Date.parse(card.expiresAt) <= clock.now();

/** @param {Card} card */
export const isFrozen = (card) => !card.sungMarks && (card.trouble === "expired" || isPastDeadline(card));

/** @param {Card} card */
export const isRegistered = (card) => card.secret !== null && card.trouble === null;

/** @param {Card} card */
export const isVerified = (card) => isRegistered(card) && card.completedAt !== null;

/** @param {Card} card One with a sung bingo. */
export const titleOf = (card) => card.honorific ?? honorific(card.sungMarks ?? card.marks);

/** @param {Card} card Parsed from storage, so nothing about it is certain. */
function isWhole(card) {
  const { id, secret, cells, marks, sungMarks, createdAt, expiresAt, unsentMarks } = card;
  /** @param {Mark[]} list */
  const fitsCells = (list) =>
    Array.isArray(list) &&
    list.length === CELLS &&
    list.every((mark, index) => mark === 0 || (cells[index] && (mark === 1 || mark === 2)));
  return (
    typeof id === "string" &&
    (secret === null || typeof secret === "string") &&
    Array.isArray(cells) &&
    cells.length === CELLS &&
    cells.filter((cell) => cell === null).length === CELLS - SITUATIONS &&
    cells.every((cell) => cell === null || (typeof cell.id === "string" && typeof cell.text === "string")) &&
    fitsCells(marks) &&
    (sungMarks === null || fitsCells(sungMarks)) &&
    [createdAt, expiresAt ?? createdAt, card.sungAt ?? createdAt].every((time) => Date.parse(time) > 0) &&
    unsentMarks?.constructor === Object
  );
}
