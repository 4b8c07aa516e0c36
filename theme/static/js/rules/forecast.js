// How long a game will last, and which card suits a room.
//
// Cards are drawn independently of each other, so everything follows from one card's chance of having made a
// prize after so many calls, which is worked out exactly.

import { goal, PRIZES } from "./prizes.js";
import { membersOf, sizeOf } from "./shapes.js";

/** @import {Prize} from "./prizes.js" */
/** @import {Shape} from "./shapes.js" */

/** @typedef {{call: number, tied: number}} Outlook The median call of the first win, and the chance of a tie. */

/** A prize that falls this early is gone before the room has sat down. */
export const TOO_SOON = 4;

/**
 * @param {Shape} shape
 * @param {number} squares How long the list is.
 * @param {number} cards
 */
export const forecast = (shape, squares, cards) =>
  /** @type {Record<Prize, Outlook>} */ (
    Object.fromEntries(PRIZES.map((prize) => [prize, outlook(termsOf(shape, prize), squares, cards)]))
  );

/**
 * The smallest card whose line lets the room sit down, since larger ones make the game longer. Failing that, the one
 * whose line lasts longest.
 * @param {Shape[]} shapes Those that the list allows, smallest first.
 * @param {number} squares
 * @param {number} cards
 * @returns {Shape | undefined}
 */
export function recommended(shapes, squares, cards) {
  const lines = shapes.map((shape) => Math.min(forecast(shape, squares, cards).line.call, TOO_SOON + 1));
  return shapes[lines.indexOf(Math.max(...lines))];
}

/**
 * The cells with a situation on some card of this shape. Any other card of it has the same chances.
 * @param {Shape} shape
 */
export function typicalCard({ columns, cells, situations, whole, free }) {
  const isFull = situations + free.length === cells;
  return membersOf(whole)
    .filter((cell) =>
      isFull ? !free.includes(cell) : (cell + Math.floor(cell / columns)) % (cells / situations) === 0,
    )
    .reduce((mask, cell) => mask | (1 << cell), 0);
}

/**
 * @param {number[]} terms
 * @param {number} squares
 * @param {number} cards
 * @returns {Outlook}
 */
function outlook(terms, squares, cards) {
  let [call, alone, waitingBefore] = [0, 0, 1];
  for (let calls = 1; calls <= squares; calls++) {
    const waiting = 1 - chanceMade(terms, squares, calls);
    // One card makes it on this very call, and all the others have yet to.
    alone += cards * (waitingBefore - waiting) * waiting ** (cards - 1);
    if (!call && waiting ** cards <= 0.5) call = calls;
    waitingBefore = waiting;
  }
  return { call, tied: 1 - alone };
}

/**
 * @param {number[]} terms
 * @param {number} squares
 * @param {number} calls
 */
function chanceMade(terms, squares, calls) {
  let [chance, allCalled] = [0, 1];
  for (let size = 0; size < terms.length && size <= calls; size++) {
    chance += terms[size] * allCalled;
    allCalled *= (calls - size) / (squares - size);
  }
  return chance;
}

/**
 * By inclusion and exclusion, a prize's chance is the sum, for each n, of the nth term times the chance that n given
 * situations have all been called. A choice of k sets weighs (-1)^(k - needs) × C(k - 1, needs - 1).
 * @param {Shape} shape
 * @param {Prize} prize
 * @returns {number[]}
 */
function termsOf(shape, prize) {
  const { needs, sets } = goal(shape, prize);
  const filled = typicalCard(shape);
  const terms = Array(shape.situations + 1).fill(0);
  /** @type {(next: number, chosen: number, cells: number) => void} */
  const choose = (next, chosen, cells) => {
    if (chosen >= needs)
      terms[sizeOf(cells & filled)] += (-1) ** (chosen - needs) * ways(chosen - 1, needs - 1);
    for (let index = next; index < sets.length; index++) choose(index + 1, chosen + 1, cells | sets[index]);
  };
  choose(0, 0, 0);
  return terms;
}

/** @type {(from: number, taken: number) => number} */
const ways = (from, taken) => (taken ? (ways(from - 1, taken - 1) * from) / taken : 1);
