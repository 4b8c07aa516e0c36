// Pieces that the caller's desk and the projector both show.

import { NAMES } from "../../rules/prizes.js";
import { counted } from "../../rules/text.js";
import { oneAway } from "../../rules/verdict.js";
import { el } from "../../ui/dom.js";
import { redraw } from "../forms.js";

/** @import {Game} from "../../rules/ledger.js" */

/** @param {Game} game */
export const progress = ({ round, calls, situations }) =>
  calls.length ? `Ronda ${round} · ${calls.length}.ª bola de ${situations.length}` : `Ronda ${round}`;

/**
 * @param {HTMLElement} element
 * @param {Game} game
 */
export function drawLastCall(element, { id, calls, situations }) {
  const last = situations[(calls.at(-1) ?? 0) - 1];
  redraw(element, [id, last ?? null], () =>
    last
      ? [ball(String(last.number)), " ", el("span", {}, last.text)]
      : [el("span", {}, "Preparen sus cartones. Esperar ya saben.")],
  );
}

/** @param {string} digits */
const ball = (digits) => el("b", { class: "ball", "data-digits": String(digits.length) }, digits);

/**
 * A call as a list item.
 * @param {Game} game
 * @param {number} number
 * @param {number} index
 */
export const callItem = (game, number, index) =>
  el(
    "li",
    {},
    el("b", {}, String(number)),
    el("span", {}, game.situations[number - 1].text),
    el("small", {}, `${index + 1}.ª`),
  );

/** @param {import("../state/open-game.js").Scene} now */
export function suspense({ game, batches }) {
  if (!game.calls.length || !batches.length) return "";
  const close = oneAway(game, batches).filter(([, count]) => count > 0);
  return close
    .map(
      ([prize, count]) =>
        `Hay ${counted(count, "cartón", "cartones")} a una casilla de ${NAMES[prize].toLowerCase()}.`,
    )
    .join(" ");
}
