// What a player can do to a card. Each move takes effect here at once; sync.js tells the server.

import * as clock from "../core/clock.js";
import * as storage from "../core/storage.js";
import { cardExpiry } from "../rules/calendar.js";
import { CELLS, CLEAN, deal, isBingo } from "../rules/card.js";
import * as shelf from "./shelf.js";

/** @import { Mark, Situation } from "../rules/card.js" */

/**
 * Deals a card in place of the current one, which hands on its seat and is discarded unless it has a bingo.
 * @param {Situation[]} pool
 * @param {{leaveAsIs?: boolean}} [options] With `leaveAsIs`, the old card is only set aside.
 */
export function takeNewCard(pool, { leaveAsIs = false } = {}) {
  const old = leaveAsIs ? null : shelf.current();
  const now = clock.now();
  const card = shelf.make({
    id: `local-${Math.random().toString(36).slice(2)}`,
    cells: deal(pool, Math.random),
    marks: Array(CELLS).fill(CLEAN),
    createdAt: new Date(now).toISOString(),
    expiresAt: new Date(cardExpiry(now)).toISOString(),
    ...(old && seatOf(old)),
  });
  shelf.put(card, { play: true });
  if (old && !old.sungMarks)
    shelf.update(old.id, ({ secret, replaces }) => ({ discarded: true, replaces: secret ? replaces : null }));
  return card;
}

/** @param {shelf.Card} card */
function seatOf(card) {
  const { id, secret, group, replaces } = card;
  if (!group || shelf.isFrozen(card)) return null;
  return { group, replaces: secret ? { cardId: id, secret } : replaces };
}

/**
 * @param {string} id
 * @param {number} index
 * @param {Mark} mark
 */
export function setMark(id, index, mark) {
  shelf.update(id, ({ marks, unsentMarks }) => ({
    marks: marks.map((old, at) => (at === index ? mark : old)),
    unsentMarks: { ...unsentMarks, [index]: mark },
  }));
}

/** @param {shelf.Card} card */
export const canSing = (card) => isBingo(card.marks) && !card.sungMarks && !shelf.isFrozen(card);

/** @param {string} id */
export function sing(id) {
  shelf.update(id, ({ marks }) => ({
    sungMarks: marks,
    sungAt: new Date(clock.now()).toISOString(),
    unsentNick: storage.read("nick"),
  }));
}

/**
 * @param {string} id
 * @param {string} nick Already cleaned.
 */
export function setNick(id, nick) {
  storage.write("nick", nick || null);
  shelf.update(id, () => ({ unsentNick: nick }));
}
