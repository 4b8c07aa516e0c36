// The shapes that a card can have. bingo/rules/shapes.py is the server's twin.
// A set of cells is a bitmask, whose bit n is the nth cell, row by row.

/** @typedef {"3x4" | "4x4" | "5x5"} ShapeName */

/**
 * @typedef {object} Shape
 * @property {ShapeName} name
 * @property {number} rows
 * @property {number} columns
 * @property {number} cells
 * @property {number} situations On one card. Its other cells are blank.
 * @property {number} shortestList
 * @property {number[]} lines Each a set of cells.
 * @property {number} whole The set of all its cells.
 * @property {number[]} free The cells that are blank on every card.
 */

/** @param {number} mask */
export function membersOf(mask) {
  const members = [];
  for (let bit = 0; mask >> bit; bit++) if ((mask >> bit) & 1) members.push(bit);
  return members;
}

/** @param {number} mask */
export function sizeOf(mask) {
  let size = 0;
  for (let rest = mask; rest; rest &= rest - 1) size++;
  return size;
}

/** @param {number} length */
const upTo = (length) => [...Array(length).keys()];

/** @type {(first: number, step: number, length: number) => number} */
const line = (first, step, length) =>
  upTo(length).reduce((mask, each) => mask | (1 << (first + each * step)), 0);

/** @type {(rows: number, columns: number) => number[]} */
const rowsOf = (rows, columns) => upTo(rows).map((row) => line(row * columns, 1, columns));

/**
 * A square's rows, columns and two diagonals.
 * @param {number} side
 */
const everyWay = (side) => [
  ...rowsOf(side, side),
  ...upTo(side).map((column) => line(column, side, side)),
  line(0, side + 1, side),
  line(side - 1, side - 1, side),
];

/** @type {(shape: Omit<Shape, "cells" | "whole">) => Shape} */
const measured = (shape) => ({
  ...shape,
  cells: shape.rows * shape.columns,
  whole: 2 ** (shape.rows * shape.columns) - 1,
});

/** @type {Record<ShapeName, Shape>} */
export const SHAPES = {
  "3x4": measured({
    name: "3x4",
    rows: 3,
    columns: 4,
    situations: 6,
    shortestList: 12,
    lines: rowsOf(3, 4),
    free: [],
  }),
  "4x4": measured({
    name: "4x4",
    rows: 4,
    columns: 4,
    situations: 16,
    shortestList: 20,
    lines: everyWay(4),
    free: [],
  }),
  "5x5": measured({
    name: "5x5",
    rows: 5,
    columns: 5,
    situations: 24,
    shortestList: 30,
    lines: everyWay(5),
    free: [12],
  }),
};

const BY_CELLS = Object.fromEntries(Object.values(SHAPES).map((shape) => [shape.cells, shape]));

/**
 * No two shapes have as many cells, so a layout or a list of marks tells its own.
 * @param {unknown[]} cells
 */
export const shapeOf = (cells) => BY_CELLS[cells.length];
