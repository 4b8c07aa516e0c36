import type { ComponentChild } from "preact";
import { shapeOf } from "./shapes";

/** Lays a card's cells out in the rows of its shape. */
export function CartonRows({ cells }: { cells: ComponentChild[] }) {
  const { rows, columns } = shapeOf(cells);
  return Array.from({ length: rows }, (_, row) => (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset can't be laid out as this row is.
    <div key={row} class="carton-row" role="group" aria-label={`Fila ${row + 1}`}>
      {cells.slice(row * columns, (row + 1) * columns)}
    </div>
  ));
}
