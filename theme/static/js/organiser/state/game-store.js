// The games that this device keeps, with their batches. Every change reads afresh, so tabs can share them.

import * as storage from "../../core/storage.js";
import { serialOf } from "../../rules/labels.js";
import { heldTickets, keepTickets } from "./ticket-store.js";
import { NOTHING_PLANNED, upgraded } from "./upgrade.js";

/** @import {Game} from "../../rules/game.js" */
/** @import {Ledger} from "../../rules/ledger.js" */
/** @import {Pack, PrintedCard} from "../../rules/verdict.js" */

/** @typedef {Pack & {htmlUrl: string, pdfUrl: string}} Batch */

const changes = new EventTarget();
/** @type {Map<string, Batch>} A batch never changes, so it is unpacked once. */
const unpacked = new Map();
/** @type {{text: string | null, ledger: Ledger | null}} */
let lastRead = { text: null, ledger: null };

/**
 * A page from before there were shapes would judge any card under `game.` as 3x4, so it mustn't find the others.
 * @param {Game} game
 */
const keyOf = ({ id, shape }) => `${shape === "3x4" ? "game" : "shapedGame"}.${id}`;

/** @param {() => void} listener */
export function onChange(listener) {
  changes.addEventListener("change", listener);
  storage.onOutsideChange(listener);
}

export const changed = () => changes.dispatchEvent(new Event("change"));

/**
 * The very same object until it changes.
 * @param {string} id
 * @returns {Ledger | null}
 */
export function get(id) {
  const key = storage.read(`game.${id}`) === null ? `shapedGame.${id}` : `game.${id}`;
  const text = storage.read(key);
  if (text !== lastRead.text) {
    const found = /** @type {any} */ (storage.readJson(key));
    const isWhole = found?.secret && found.known?.id === id && Array.isArray(found.checks);
    lastRead = {
      text,
      ledger: isWhole ? upgraded(found, (serial) => card(found.known, serial)?.cells) : null,
    };
  }
  return lastRead.ledger;
}

/** Newest first. */
export const all = () =>
  [...storage.keys("game."), ...storage.keys("shapedGame.")]
    .flatMap((key) => get(key.split(".")[1]) ?? [])
    .sort((a, b) => b.known.expiresAt.localeCompare(a.known.expiresAt));

/**
 * Keeps a game, along with anything that was done to it here already.
 * @param {Game} known
 * @param {string} secret
 */
export function add(known, secret) {
  storage.write(keyOf(known), JSON.stringify({ ...NOTHING_PLANNED, ...get(known.id), known, secret }));
  changed();
}

/**
 * @param {string} id
 * @param {(ledger: Ledger) => Ledger} change
 * @returns {Ledger | null} Null if the game is no longer kept.
 */
export function update(id, change) {
  const before = get(id);
  if (!before) return null;
  const after = change(before);
  if (JSON.stringify(after) !== JSON.stringify(before)) {
    storage.write(keyOf(after.known), JSON.stringify(after));
    changed();
  }
  return after;
}

/** @param {string} id */
export function remove(id) {
  for (const key of [`game.${id}`, `shapedGame.${id}`, `tickets.${id}`, ...storage.keys(`batch.${id}.`)]) {
    storage.write(key, null);
    unpacked.delete(key);
  }
  changed();
}

/**
 * @param {string} gameId
 * @param {{id: string, cards: PrintedCard[], htmlUrl: string, pdfUrl: string}} batch As the API gives it.
 */
export function addBatch(gameId, { id, cards, htmlUrl, pdfUrl }) {
  if (!get(gameId)) return;
  const packed = cards.map(({ label, cells }) => [label, ...cells.map(Number)]);
  storage.write(`batch.${gameId}.${id}`, JSON.stringify({ htmlUrl, pdfUrl, cards: packed }));
  changed();
}

/**
 * @param {Game} game As it was known before they were asked for.
 * @param {{tickets: import("../../rules/guest.js").Ticket[]}} reply
 */
export function addTickets(game, { tickets }) {
  if (!get(game.id)) return;
  keepTickets(game, tickets);
  changed();
}

/**
 * @param {string} gameId
 * @param {string} batchId
 * @returns {Batch | null}
 */
export function batch(gameId, batchId) {
  const key = `batch.${gameId}.${batchId}`;
  const stored = unpacked.has(key) ? null : /** @type {any} */ (storage.readJson(key));
  if (stored?.cards?.length) unpacked.set(key, { ...stored, ...unpack(stored.cards) });
  return unpacked.get(key) ?? null;
}

/**
 * Those of a game's batches that are held here, in order.
 * @param {Game} game
 */
export const batches = (game) => game.batches.flatMap((id) => batch(game.id, id) ?? []);

/**
 * @param {Game} game
 * @param {number} serial
 */
export const card = (game, serial) =>
  heldTickets(game).get(serial) ??
  batches(game)
    .map(({ cards }) => cards.get(serial))
    .find(Boolean);

export const randomName = () =>
  [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");

/** What tells this browser's calls from another's. It says nothing about its owner. */
export function deviceName() {
  const name = storage.read("callerName") ?? randomName();
  storage.write("callerName", name);
  return name;
}

/**
 * @param {[string, ...number[]][]} packed
 * @returns {Pack}
 */
function unpack(packed) {
  const cards = packed.map(([label, ...cells]) => ({
    serial: serialOf(label),
    label,
    cells: cells.map((number) => number || null),
  }));
  const [first, last] = [cards[0].serial, cards[cards.length - 1].serial];
  return { first, last, cards: new Map(cards.map((card) => [card.serial, card])) };
}
