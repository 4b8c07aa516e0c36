// A verdict, large enough to be read at arm's length in a noisy hall.

import { isTied, NAMES, needed } from "../../rules/prizes.js";
import { el } from "../../ui/dom.js";
import { diplomaButton } from "./diploma.js";

/** @import {Game} from "../../rules/ledger.js" */
/** @import {Prize} from "../../rules/prizes.js" */
/** @import {Refusal, Verdict} from "../../rules/verdict.js" */

/** @type {Record<string, [string, string, string]>} The stamp's ink and words, and what to do. */
const REFUSALS = {
  bad_label: [
    "wary",
    "Mal escrito",
    "Es el número del cartón, un guion y ocho caracteres, como 42-7KQ3-M9XA.",
  ],
  forged_label: [
    "bad",
    "No coincide",
    "Revisa cada carácter, que casi siempre es una errata. Si está bien copiado, ese cartón no es de esta partida.",
  ],
  not_found: ["bad", "No es nuestro", "Ese cartón no se ha impreso en esta partida."],
  not_held: [
    "wary",
    "Aquí no se puede comprobar",
    "Este dispositivo no tiene el lote de ese cartón. Revisa el número, o repite cuando haya conexión.",
  ],
};

/**
 * @param {Verdict | Refusal} verdict
 * @param {Game} game With the wins that this verdict gave.
 * @param {boolean} offline
 */
export function verdictView(verdict, game, offline) {
  if ("error" in verdict) {
    const [ink, words, advice] = REFUSALS[verdict.error] ?? ["bad", "No vale", verdict.message ?? ""];
    return [stamp(ink, words), el("p", {}, advice)];
  }
  const { serial, cells, completedOn } = verdict;
  const squares = cells.map((number) =>
    el("span", { class: number && game.calls.includes(number) ? "daubed" : "" }, String(number ?? "")),
  );
  return [
    headline(verdict),
    el("p", { class: "verdict-card" }, `Cartón ${serial}`),
    ...(offline ? [el("p", { class: "notice" }, `Comprobado sin el servidor. ${lastKnown(game)}`)] : []),
    el(
      "dl",
      { class: "facts" },
      ...game.prizes.flatMap((prize) => [
        el("dt", {}, NAMES[prize]),
        el("dd", {}, ...finding(verdict, game, prize)),
      ]),
    ),
    el("div", { class: "miniature", "aria-hidden": "true" }, ...squares),
    ...(completedOn.bingo ? [diplomaButton(game.round, serial)] : []),
  ];
}

/** @type {(ink: string, words: string) => HTMLElement} */
const stamp = (ink, words) => el("p", { class: "stamp", "data-ink": ink }, words);

/** @param {Verdict} verdict */
function headline({ newWins, won }) {
  const best = newWins.at(-1);
  if (best) return stamp("good", `¡${NAMES[best]}!`);
  return won ? stamp("wary", "Ya premiado") : stamp("bad", "Todavía no");
}

/**
 * @param {Verdict} verdict
 * @param {Game} game
 * @param {Prize} prize
 */
function finding({ serial, cells, completedOn, newWins }, { calls, situations, round, wins }, prize) {
  const call = completedOn[prize];
  if (!call) {
    const lacking = needed(cells, new Set(calls), prize).sort((a, b) => a - b);
    if (lacking.length > 2) return [`Le faltan ${new Intl.ListFormat("es").format(lacking.map(String))}.`];
    const named = lacking.map((number) => `el ${number} («${situations[number - 1].text}»)`);
    return [`${lacking.length > 1 ? "Le faltan" : "Le falta"} ${named.join(" y ")}.`];
  }
  const win = wins.find((each) => each.round === round && each.serial === serial && each.prize === prize);
  const place = win ? `: ${win.place}.º puesto${isTied(win, wins) ? ", con empate" : ""}` : "";
  const late = call < calls.length ? ` Ya vamos por la ${calls.length}.ª.` : "";
  const result = el("b", {}, `En la ${call}.ª bola${place}.`);
  return [result, newWins.includes(prize) ? late : " Ya estaba comprobado."];
}

/** @param {Game} game */
const lastKnown = ({ calls }) =>
  calls.length
    ? `La última bola que consta aquí es la ${calls.length}.ª: el número ${calls.at(-1)}.`
    : "Aquí no consta ninguna bola.";
