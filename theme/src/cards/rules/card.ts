// A card's shape, its marks and what they earn. The server has the same rules in bingo/cards/rules/card.py.

import { shapes } from "../../../../functions/bingo/definitions.json";
import { sample } from "../../shared/sample";

export type Mark = 0 | 1 | 2;
export type Situation = { id: string; text: string };

export const CLEAN = 0;
export const SUFFERED = 1;
export const CAUSED = 2;
// Not by way of shared/shapes, whose lines and masks would only weigh on the first screen.
const CLASSIC = shapes["3x4"];
export const { columns: COLUMNS, situations: SITUATIONS } = CLASSIC;
export const CELLS = CLASSIC.rows * COLUMNS;
export const PER_ROW = SITUATIONS / CLASSIC.rows;

const upTo = (length: number) => [...Array(length).keys()];

export const rows = <T>(cells: T[]) =>
  upTo(CLASSIC.rows).map((row) => cells.slice(row * COLUMNS, (row + 1) * COLUMNS));

/** Six different situations, two a row, leaving no column empty. `chance` works like Math.random. */
export function deal<T>(pool: T[], chance: () => number): (T | null)[] {
  const columns = upTo(COLUMNS);
  const filled = upTo(CLASSIC.rows).map(() => sample(columns, PER_ROW, chance));
  if (new Set(filled.flat()).size < COLUMNS) return deal(pool, chance);
  const drawn = sample(pool, SITUATIONS, chance);
  return filled.flatMap((row) => columns.map((column) => (row.includes(column) && drawn.pop()) || null));
}

export const cleanMarks = (cells: unknown[]): Mark[] => cells.map(() => CLEAN);

export const marked = (marks: Mark[]) => marks.filter((mark) => mark !== CLEAN).length;

export const lines = (marks: Mark[]) => rows(marks).filter((row) => marked(row) === PER_ROW).length;

export const isBingo = (marks: Mark[]) => marked(marks) === SITUATIONS;

export function honorific(marks: Mark[]) {
  const caused = marks.filter((mark) => mark === CAUSED).length;
  if (caused === 0) return "Resignado Sufridor";
  return caused <= 2 ? "Granujilla" : "Sinvergüenza";
}

/** An id as it is printed. */
export const serial = (id: string) => `${id.slice(0, 4)}-${id.slice(4)}`.toUpperCase();
