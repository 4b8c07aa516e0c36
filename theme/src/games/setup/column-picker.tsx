// A table's first rows, with a box to tick over each column that could go on the cards.

import type { Preview } from "./list-reader";
import "./column-picker.css";

interface Props {
  id: string;
  columns: Preview["columns"];
  /** The organiser's own choice, which shows before the server has answered for it. */
  picked: number[] | undefined;
  onPick: (numbers: number[]) => void;
}

export function ColumnPicker({ id, columns, picked, onPick }: Props) {
  const all = columns.map(({ number }) => number);
  const chosen = picked ?? columns.filter((column) => column.chosen).map(({ number }) => number);
  const toggle = (number: number) =>
    onPick(all.filter((each) => chosen.includes(each) !== (each === number)));
  return (
    <fieldset id={`${id}-columns`}>
      <legend>¿Qué columnas van en los cartones?</legend>
      <div class="column-picker">
        {columns.map(({ number, heading, firstCells }) => (
          <label key={number} class={chosen.includes(number) ? "chosen" : undefined}>
            <b>
              <input type="checkbox" checked={chosen.includes(number)} onChange={() => toggle(number)} />
              <bdi>{heading ?? `Columna ${number}`}</bdi>
            </b>
            {firstCells.map((cell, row) => (
              <bdi key={row}>{cell}</bdi>
            ))}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
