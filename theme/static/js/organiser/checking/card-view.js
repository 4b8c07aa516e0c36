// A card against the calls, with the cells that made its prize lit. It never shows a label.

import { squaresOf } from "../../rules/game.js";
import { madeWith } from "../../rules/prizes.js";
import { shapeOf } from "../../rules/shapes.js";
import { lineNamed, listed } from "../../rules/wording.js";
import { el } from "../../ui/dom.js";

/** @import {Game} from "../../rules/game.js" */
/** @import {Cells, Prize} from "../../rules/prizes.js" */

/**
 * @param {Game} game
 * @param {Cells} cells
 * @param {Prize} prize
 * @param {{phrases?: boolean}} [options]
 */
export function cardView(game, cells, prize, { phrases = false } = {}) {
  const lit = madeWith(cells, game.calls, prize).reduce((all, { set }) => all | set, 0);
  const squareOf = squaresOf(game);
  const squares = cells.map((number, cell) => {
    const square = el("div", { class: number ? "filled" : "empty" });
    square.classList.toggle("daubed", game.calls.includes(number ?? 0));
    square.classList.toggle("lit", Boolean((lit >> cell) & 1));
    square.style.setProperty("--order", String(cell));
    if (!number) return square;
    const { face, phrase } = squareOf(number);
    square.style.setProperty("--digits", String(Math.max(2, face.length)));
    square.append(el("b", {}, face), ...(phrases && phrase ? [el("span", {}, phrase)] : []));
    return square;
  });
  return el(
    "div",
    { class: "miniature", "data-shape": shapeOf(cells).name, "aria-hidden": "true" },
    ...squares,
  );
}

/**
 * «la fila 2 y la columna 1»; empty for a bingo, which takes every line.
 * @param {Game} game
 * @param {Cells} cells
 * @param {Prize} prize
 */
export const linesMade = (game, cells, prize) =>
  prize === "bingo"
    ? ""
    : listed(madeWith(cells, game.calls, prize).map(({ set }) => lineNamed(shapeOf(cells), set)));
