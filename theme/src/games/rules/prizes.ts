// What a card has completed, and what it still needs. The server has the same rules in Python.
// A set of cells is a bitmask, as in the shapes.

import { type Figure, goal } from "../../shared/prizes";
import { membersOf, shapeOf, sizeOf } from "../../shared/shapes";
import type { Cells, Prize } from "./game";

/** The set of cells whose numbers are still to come. */
const uncalled = (cells: Cells, called: Set<number>) =>
  cells.reduce<number>((set, number, cell) => (!number || called.has(number) ? set : set | (1 << cell)), 0);

/** The sets of cells that made a prize, each with the call that filled it, soonest first. Empty if it isn't made. */
export function madeWith(
  cells: Cells,
  calls: number[],
  prize: Prize,
  figure: Figure,
): { set: number; call: number }[] {
  const { needs, sets } = goal(shapeOf(cells), prize, figure);
  const open = uncalled(cells, new Set(calls));
  const callOf = (cell: number) => calls.indexOf(cells[cell] ?? 0) + 1;
  const full = sets
    .filter((set) => !(set & open))
    .map((set) => ({ set, call: Math.max(...membersOf(set).map(callOf)) }))
    .sort((a, b) => a.call - b.call);
  return full.length < needs ? [] : full.slice(0, needs);
}

/** The call, counted from 1, that completed a prize. */
export const completingCall = (cells: Cells, calls: number[], prize: Prize, figure: Figure): number | null =>
  madeWith(cells, calls, prize, figure).at(-1)?.call ?? null;

/** The smallest set of cells that the card still needs for a prize. Two lines that cross share a cell. */
export function lacking(cells: Cells, called: Set<number>, prize: Prize, figure: Figure): number {
  const { needs, sets } = goal(shapeOf(cells), prize, figure);
  const open = uncalled(cells, called);
  let [best, size] = [open, sizeOf(open)];
  // Plain loops that allocate nothing, since this runs for every card at every ball.
  for (let one = 0; one < sets.length; one++) {
    // For a prize of one set, each set pairs only with itself.
    const end = needs === 1 ? one + 1 : sets.length;
    for (let other = one + needs - 1; other < end; other++) {
      const way = (sets[one] | sets[other]) & open;
      if (sizeOf(way) < size) [best, size] = [way, sizeOf(way)];
    }
  }
  return best;
}

/** The numbers in those cells, in order. */
export const needed = (cells: Cells, called: Set<number>, prize: Prize, figure: Figure): number[] =>
  membersOf(lacking(cells, called, prize, figure))
    .flatMap((cell) => cells[cell] ?? [])
    .sort((a, b) => a - b);

export const startsWith = (calls: number[], start: number[]): boolean =>
  start.every((number, index) => number === calls[index]);

export const areSameCalls = (one: number[], other: number[]): boolean =>
  one.length === other.length && startsWith(one, other);
