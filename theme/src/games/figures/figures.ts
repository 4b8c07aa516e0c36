// The figures that have a name, on a square card of any size.

import type { Figure } from "../../shared/prizes";
import { maskOf, membersOf, type Shape } from "../../shared/shapes";

/** Each takes how far a cell's row and column are from the nearest edge, and how far the middle is. */
const NAMED: Record<string, (row: number, column: number, middle: number) => boolean> = {
  Esquinas: (row, column) => row + column === 0,
  Aspa: (row, column) => row === column,
  Cruz: (row, column, middle) => row === middle || column === middle,
  Marco: (row, column) => row * column === 0,
};

export function namedFigures({ rows, whole }: Shape): { name: string; cells: number[] }[] {
  const depth = (index: number) => Math.min(index, rows - 1 - index);
  return Object.entries(NAMED).map(([name, holds]) => ({
    name,
    cells: membersOf(whole).filter((cell) =>
      holds(depth(Math.floor(cell / rows)), depth(cell % rows), Math.floor((rows - 1) / 2)),
    ),
  }));
}

/** Its name, if it has one. A free cell makes no difference. */
export const nameOf = (shape: Shape, figure: Figure): string | undefined =>
  namedFigures(shape).find(
    ({ cells }) => maskOf([...cells, ...shape.free]) === maskOf([...(figure ?? []), ...shape.free]),
  )?.name;
