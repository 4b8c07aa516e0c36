// What a card has completed, and what it still needs. bingo/rules/prizes.py is the server's twin.

import { membersOf, shapeOf, sizeOf } from "./shapes.js";

/** @import {Shape} from "./shapes.js" */

/** @typedef {"line" | "twoLines" | "bingo"} Prize */
/** @typedef {(number | null)[]} Cells A call number or null for each of a card's cells. */

/** @type {Prize[]} In the order in which they fall. */
export const PRIZES = ["line", "twoLines", "bingo"];
/** @type {Record<Prize, string>} */
export const NAMES = { line: "Línea", twoLines: "Dos líneas", bingo: "Bingo" };

/**
 * A prize is any `needs` of these sets of cells.
 * @param {Shape} shape
 * @param {Prize} prize
 */
export const goal = ({ lines, whole }, prize) =>
  prize === "bingo" ? { needs: 1, sets: [whole] } : { needs: prize === "line" ? 1 : 2, sets: lines };

/** @param {number[]} numbers */
const ascending = (numbers) => numbers.sort((a, b) => a - b);

/**
 * The set of cells whose numbers are still to come.
 * @param {Cells} cells
 * @param {Set<number>} called
 */
const uncalled = (cells, called) =>
  cells.reduce(
    (/** @type {number} */ mask, number, cell) => (!number || called.has(number) ? mask : mask | (1 << cell)),
    0,
  );

/**
 * The sets of cells that made a prize, each with the call that filled it, soonest first. None if it isn't made.
 * @param {Cells} cells
 * @param {number[]} calls
 * @param {Prize} prize
 */
export function madeWith(cells, calls, prize) {
  const { needs, sets } = goal(shapeOf(cells), prize);
  const open = uncalled(cells, new Set(calls));
  const positions = cells.map((number) => calls.indexOf(number ?? 0) + 1);
  const full = sets
    .filter((set) => !(set & open))
    .map((set) => ({ set, call: Math.max(...membersOf(set).map((cell) => positions[cell])) }))
    .sort((a, b) => a.call - b.call);
  return full.length < needs ? [] : full.slice(0, needs);
}

/**
 * The call, counted from 1, that completed each prize.
 * @param {Cells} cells
 * @param {number[]} calls
 * @param {Prize[]} prizes
 * @returns {Partial<Record<Prize, number | null>>}
 */
export const completedOn = (cells, calls, prizes) =>
  Object.fromEntries(prizes.map((prize) => [prize, madeWith(cells, calls, prize).at(-1)?.call ?? null]));

/**
 * @param {Cells} cells
 * @param {number[]} calls
 */
export const missing = (cells, calls) => needed(cells, new Set(calls), "bingo");

/**
 * The smallest set of cells that the card still needs for a prize. Two lines that cross share one.
 * @param {Cells} cells
 * @param {Set<number>} called
 * @param {Prize} prize
 */
export function lacking(cells, called, prize) {
  const { needs, sets } = goal(shapeOf(cells), prize);
  const open = uncalled(cells, called);
  let [best, size] = [open, sizeOf(open)];
  for (let one = 0; one < sets.length; one++) {
    // For a prize of one set, each pairs with itself alone.
    const [first, end] = needs === 1 ? [one, one + 1] : [one + 1, sets.length];
    for (let other = first; other < end; other++) {
      const way = (sets[one] | sets[other]) & open;
      if (sizeOf(way) < size) [best, size] = [way, sizeOf(way)];
    }
  }
  return best;
}

/** @type {(cells: Cells, called: Set<number>, prize: Prize) => number[]} The numbers in those cells. */
export const needed = (cells, called, prize) =>
  ascending(membersOf(lacking(cells, called, prize)).map((cell) => Number(cells[cell])));

/** @type {(calls: number[], start: number[]) => boolean} */
export const startsWith = (calls, start) => start.every((number, index) => number === calls[index]);
