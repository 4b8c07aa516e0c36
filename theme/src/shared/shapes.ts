// The shapes that a card can have, from the file that the server reads too.
// A set of cells is a bitmask, whose bit n is the nth cell, row by row.

import { shapes } from "../../../functions/bingo/definitions.json";

export type ShapeName = keyof typeof shapes;

export interface Shape {
  name: ShapeName;
  rows: number;
  columns: number;
  cells: number;
  /** How many are on one card. Its other cells are blank. */
  situations: number;
  shortestList: number;
  /** Each is a set of cells: first the rows, then the columns and the diagonals where they count. */
  lines: number[];
  /** The set of all its cells. */
  whole: number;
  /** The cells that are blank on every card. */
  free: number[];
  /** How many cards in a row share out the whole list among them, or 1 if each is dealt by itself. */
  strip: number;
  /** Whether it can be played for a figure. */
  figures: boolean;
  /** How many cards a printed page may have. */
  perPage: number[];
  usualPerPage: number;
}

export function membersOf(mask: number): number[] {
  const members = [];
  for (let bit = 0; mask >> bit; bit++) if ((mask >> bit) & 1) members.push(bit);
  return members;
}

export const maskOf = (cells: readonly number[]): number =>
  cells.reduce((mask, cell) => mask | (1 << cell), 0);

export function sizeOf(mask: number): number {
  let size = 0;
  for (let rest = mask; rest; rest &= rest - 1) size++;
  return size;
}

const upTo = (length: number) => [...Array(length).keys()];

const line = (first: number, step: number, length: number) =>
  upTo(length).reduce((mask, each) => mask | (1 << (first + each * step)), 0);

function build(name: ShapeName): Shape {
  const { rows, columns, lines } = shapes[name];
  const ways: Record<string, number[]> = {
    rows: upTo(rows).map((row) => line(row * columns, 1, columns)),
    columns: upTo(columns).map((column) => line(column, columns, rows)),
    diagonals: [line(0, columns + 1, rows), line(columns - 1, columns - 1, rows)],
  };
  const cells = rows * columns;
  return {
    ...shapes[name],
    name,
    cells,
    whole: 2 ** cells - 1,
    lines: lines.flatMap((way) => ways[way] ?? []),
  };
}

/** Smallest first. */
export const ALL_SHAPES = (Object.keys(shapes) as ShapeName[]).map(build);

export const SHAPES = Object.fromEntries(ALL_SHAPES.map((shape) => [shape.name, shape])) as Record<
  ShapeName,
  Shape
>;

/** The solo card, which is also a game's unless its organiser picks another. */
export const CLASSIC = SHAPES["3x4"];

/** No two shapes have the same number of cells, so a layout or a list of marks tells its own. */
export function shapeOf(cells: readonly unknown[]): Shape {
  const shape = ALL_SHAPES.find((each) => each.cells === cells.length);
  if (!shape) throw new RangeError(`No card has ${cells.length} cells`);
  return shape;
}
