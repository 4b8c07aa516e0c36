// Pieces that the caller's desk and the projector both show.

import { squaresOf } from "../../rules/game.js";
import { contest, prizeInPlay } from "../../rules/podium.js";
import { counted } from "../../rules/text.js";
import { oneAway } from "../../rules/verdict.js";
import { listed, lower } from "../../rules/wording.js";
import { drawIfChanged, el } from "../../ui/dom.js";

/** @import {Game} from "../../rules/game.js" */

const SMALLEST_FIT = 0.3;

/** Counting takes a look at every card, so it is done once a ball. */
let lastCount = { asked: "", count: 0 };

/**
 * @param {HTMLElement} element
 * @param {Game} game
 */
export function drawLastCall(element, game) {
  const last = game.calls.at(-1);
  const square = last && squaresOf(game)(last);
  drawIfChanged(element, [game.id, square ?? null], () => {
    if (!square) return [el("span", {}, "Preparen sus cartones.")];
    const ball = el("b", { class: "ball", "data-digits": String(square.face.length) }, square.face);
    return square.phrase ? [ball, " ", el("span", {}, square.phrase)] : [ball];
  });
  fit(element);
}

/**
 * Sets `--fit` to the largest scale at which what a place holds doesn't spill out of it.
 * @param {HTMLElement} place
 */
export function fit(place) {
  for (let scale = 1; scale >= SMALLEST_FIT; scale -= 0.05) {
    place.style.setProperty("--fit", String(scale));
    const parts = /** @type {HTMLElement[]} */ ([...place.children]);
    if (
      parts.every((part) => part.offsetHeight <= place.clientHeight && part.offsetWidth <= place.clientWidth)
    )
      return;
  }
}

/**
 * The calls as list items, the latest first.
 * @param {Game} game
 */
export function callItems(game) {
  return game.calls
    .map(squaresOf(game))
    .map(({ face, phrase }, index) =>
      el("li", {}, el("b", {}, face), el("span", {}, phrase), el("small", {}, `${index + 1}.ª`)),
    )
    .reverse();
}

/**
 * How near the prize in play is to falling.
 * @param {import("../state/open-game.js").Scene} now
 */
export function suspense({ game, batches, tickets }) {
  const prize = prizeInPlay(game);
  if (!prize || !game.calls.length) return "";
  const serials = contest(game, game.round, prize).winners.map(({ serial }) => serial);
  if (serials.length)
    return `${serials.length > 1 ? "Los cartones" : "El cartón"} ${listed(serials)} ya ${serials.length > 1 ? "tienen" : "tiene"} ${lower(prize)}.`;
  const asked = JSON.stringify([
    game.id,
    game.calls,
    game.handedOut,
    game.round,
    tickets.size,
    prize,
    batches.map(({ cards }) => cards.size),
  ]);
  if (asked !== lastCount.asked) lastCount = { asked, count: oneAway(game, batches, prize, tickets) };
  const { count } = lastCount;
  return count ? `Hay ${counted(count, "cartón", "cartones")} a una casilla de ${lower(prize)}.` : "";
}
