// A card against the calls, with the cells that made its prize lit. It never shows a label.

import { shapeOf } from "../../shared/shapes";
import { type Cells, type Game, type Prize, squaresOf } from "../rules/game";
import { madeWith } from "../rules/prizes";
import { lineNamed, listed } from "../rules/wording";
import "./miniature.css";

type Calls = Pick<Game, "calls" | "situations" | "figure">;

export function Miniature({
  game,
  cells,
  prize,
  phrases,
}: {
  game: Calls;
  cells: Cells;
  prize: Prize;
  phrases?: boolean;
}) {
  const lit = madeWith(cells, game.calls, prize, game.figure).reduce((all, { set }) => all | set, 0);
  const squareOf = squaresOf(game);
  const squares = cells.map((number, cell) => {
    const light = (lit >> cell) & 1 ? " lit" : "";
    if (!number) return <div key={cell} class={`empty${light}`} style={{ "--order": cell }} />;
    const { face, phrase } = squareOf(number);
    const daub = game.calls.includes(number) ? " daubed" : "";
    return (
      <div
        key={cell}
        class={`filled${daub}${light}`}
        style={{ "--order": cell, "--digits": Math.max(2, face.length) }}
      >
        <b>{face}</b>
        {phrases && phrase && <span>{phrase}</span>}
      </div>
    );
  });
  return (
    <div class="miniature" data-shape={shapeOf(cells).name} aria-hidden="true">
      {squares}
    </div>
  );
}

/** «la fila 2 y la columna 1». Empty for a prize that isn't made of lines. */
export const linesMade = ({ calls }: Pick<Game, "calls">, cells: Cells, prize: Prize): string =>
  prize === "bingo" || prize === "figure"
    ? ""
    : listed(madeWith(cells, calls, prize, null).map(({ set }) => lineNamed(shapeOf(cells), set)));
