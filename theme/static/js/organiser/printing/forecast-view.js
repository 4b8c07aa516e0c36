// What to expect of the evening, while the prizes and the number of cards can still change.

import { explain } from "../../core/api.js";
import { forecast, TOO_SOON } from "../../rules/forecast.js";
import { NAMES } from "../../rules/prizes.js";
import { SHAPES } from "../../rules/shapes.js";
import { counted } from "../../rules/text.js";
import { button, byId, drawIfChanged, el } from "../../ui/dom.js";
import { toast } from "../../ui/toast.js";
import { askServer } from "../state/open-game.js";

/** @import {Game} from "../../rules/game.js" */

/**
 * @param {Game} game
 * @param {number} cards
 */
export function drawForecast(game, cards) {
  const { id, shape, prizes, situations, calls } = game;
  drawIfChanged(byId("forecast"), [id, prizes, situations.length, cards, calls.length > 0], () => {
    if (!cards) return [];
    const outlook = forecast(SHAPES[shape], situations.length, cards);
    const facts = prizes.flatMap((prize) => [
      el("dt", {}, NAMES[prize]),
      el("dd", {}, `Hacia la ${outlook[prize].call}.ª bola; ${ties(outlook[prize].tied)}.`),
    ]);
    const hasty = prizes.includes("line") && outlook.line.call <= TOO_SOON && !calls.length;
    return [
      el("h3", {}, `Previsión con ${counted(cards, "cartón", "cartones")}`),
      el("dl", { class: "facts" }, ...facts),
      ...(hasty ? [suggestion(game, outlook.twoLines.call)] : []),
    ];
  });
}

/** @param {number} share */
export function ties(share) {
  if (share < 0.03) return "casi sin empates";
  if (share > 0.6) return "lo normal es que haya empate";
  return `empate 1 de cada ${Math.round(1 / share)} veces`;
}

/**
 * @param {Game} game
 * @param {number} call When two lines would fall.
 */
function suggestion({ id, prizes }, call) {
  const body = { prizes: [...new Set(prizes.map((prize) => (prize === "line" ? "twoLines" : prize)))] };
  const change = () => askServer(id, "PATCH", "", body).catch((error) => toast(explain(error)));
  const advice = `La línea caerá antes de que la gente se siente. «Dos líneas» aguanta hasta la ${call}.ª bola. `;
  return el("p", { class: "notice" }, advice, button("Empezar por dos líneas", change, "link"));
}
