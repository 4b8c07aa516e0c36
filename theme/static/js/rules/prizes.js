// What a printed card wins, and in which place. bingo/rules/prizes.py is the server's twin.

import { rows } from "./card.js";

/** @typedef {"line" | "twoLines" | "bingo"} Prize */
/** @typedef {(number | null)[]} Cells A call number or null for each of a card's cells. */
/** @typedef {{round: number, prize: Prize, serial: number, call: number, place: number}} Win */

/** @type {Record<Prize, number>} */
const ROWS_NEEDED = { line: 1, twoLines: 2, bingo: 3 };
/** @type {Record<Prize, string>} */
export const NAMES = { line: "Línea", twoLines: "Dos líneas", bingo: "Bingo" };

/** @param {Cells} cells */
const lines = (cells) => rows(cells).map((row) => row.filter((number) => number !== null));

/** @param {number[]} numbers */
const ascending = (numbers) => numbers.sort((a, b) => a - b);

/**
 * The call, counted from 1, that completed each prize.
 * @param {Cells} cells
 * @param {number[]} calls
 * @param {Prize[]} prizes
 * @returns {Partial<Record<Prize, number | null>>}
 */
export function completedOn(cells, calls, prizes) {
  const positions = lines(cells).map((line) => line.map((number) => calls.indexOf(number) + 1));
  const full = ascending(positions.filter((line) => line.every(Boolean)).map((line) => Math.max(...line)));
  return Object.fromEntries(prizes.map((prize) => [prize, full[ROWS_NEEDED[prize] - 1] ?? null]));
}

/**
 * @param {Cells} cells
 * @param {number[]} calls
 */
export const missing = (cells, calls) =>
  ascending(lines(cells).flat()).filter((number) => !calls.includes(number));

/**
 * The fewest squares that the card still needs for a prize.
 * @param {Cells} cells
 * @param {Set<number>} called
 * @param {Prize} prize
 */
export const needed = (cells, called, prize) =>
  lines(cells)
    .map((line) => line.filter((number) => !called.has(number)))
    .sort((a, b) => a.length - b.length)
    .slice(0, ROWS_NEEDED[prize])
    .flat();

/**
 * By round and by prize, best first. Ties share a place: 1, 1, 3.
 * @param {Omit<Win, "place">[]} wins
 * @returns {Win[]}
 */
export function placed(wins) {
  const ordered = [...wins].sort(
    (a, b) =>
      a.round - b.round ||
      ROWS_NEEDED[a.prize] - ROWS_NEEDED[b.prize] ||
      a.call - b.call ||
      a.serial - b.serial,
  );
  let [top, place] = [0, 1];
  return ordered.map((win, index) => {
    const before = ordered[index - 1];
    if (before?.round !== win.round || before.prize !== win.prize) [top, place] = [index, 1];
    else if (before.call !== win.call) place = index - top + 1;
    return { ...win, place };
  });
}

/**
 * @param {Win} win
 * @param {Win[]} wins
 */
export const isTied = (win, wins) =>
  wins.some(
    (other) =>
      other !== win && other.round === win.round && other.prize === win.prize && other.call === win.call,
  );

/**
 * How many calls stayed the same.
 * @param {number[]} before
 * @param {number[]} after
 */
export function sharedStart(before, after) {
  const first = before.findIndex((number, index) => number !== after[index]);
  return first < 0 ? before.length : first;
}
