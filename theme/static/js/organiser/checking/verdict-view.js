// A verdict, large enough to be read at arm's length in a noisy hall.

import { squaresOf } from "../../rules/game.js";
import { contest, isTied, prizeInPlay } from "../../rules/podium.js";
import { NAMES, needed } from "../../rules/prizes.js";
import { atStake, lastBall, listed, lower, toCards } from "../../rules/wording.js";
import { button, el } from "../../ui/dom.js";
import { newRound } from "../calling/new-round.js";
import { age } from "./age.js";
import { cardView, linesMade } from "./card-view.js";
import { diplomaButton } from "./diploma.js";
import { handoverButtons } from "./handover.js";

/** @import {Game} from "../../rules/game.js" */
/** @import {Contest, Win} from "../../rules/podium.js" */
/** @import {Prize} from "../../rules/prizes.js" */

/**
 * @typedef {object} Finding One check, as it was made.
 * @property {import("../../rules/verdict.js").Verdict} verdict
 * @property {Prize} prize
 * @property {number[]} calls
 * @property {string | null} calledAt When the last of them came out.
 * @property {boolean} isCurrent Whether the device had just heard from the server.
 */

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
  not_found: ["bad", "No es nuestro", "Ese número de cartón no se ha dado en esta partida, o está anulado."],
  not_in_round: ["wary", "Aún no juega", "Ese móvil llegó con la ronda empezada: juega desde la siguiente."],
  not_held: [
    "wary",
    "Aquí no se puede comprobar",
    "Este dispositivo no tiene ese cartón. Revisa el número, o repite cuando haya conexión.",
  ],
};

const MOST_NAMED = 6;

/** @type {(ink: string, words: string) => HTMLElement} */
const stamp = (ink, words) => el("p", { class: "stamp", "data-ink": ink }, words);

/** @param {string} code */
export function refusalView(code) {
  const [ink, words, advice] = REFUSALS[code];
  return [stamp(ink, words), el("p", {}, advice)];
}

/**
 * @param {Finding} finding
 * @param {Game} game
 */
export function verdictView(finding, game) {
  const { verdict, prize, calls, calledAt, isCurrent } = finding;
  const race = contest(game, game.round, prize);
  const win = verdict.won ? race.wins.find(({ serial }) => serial === verdict.serial) : undefined;
  const sentences = win ? onTrueShout(finding, game, race, win) : onFalseShout(finding, game);
  const warnings = [
    !isCurrent && "Comprobado sin el servidor: vale si la última bola es la que ha oído la sala.",
    !win && game.calls.length > calls.length && "Han salido más bolas desde esta comprobación. Repítela.",
  ];
  return [
    headline(finding, race, win),
    el(
      "div",
      { class: "verdict-body" },
      cardView({ ...game, calls: win ? game.calls : calls }, verdict.cells, prize),
      el("div", {}, el("p", { class: "verdict-card" }, `Cartón ${verdict.serial}`), ...sentences),
    ),
    el(
      "p",
      { class: "verdict-basis" },
      lastBall({ ...game, calls }),
      ...(calledAt ? [", ", age(calledAt)] : []),
      ".",
    ),
    ...warnings.flatMap((words) => (words ? el("p", { class: "notice" }, words) : [])),
  ];
}

/**
 * @param {Finding} finding
 * @param {Contest} race
 * @param {Win | undefined} win
 */
function headline({ verdict, prize }, { award, winners }, win) {
  if (!win) return stamp("bad", prize === "twoLines" ? "No son dos líneas" : `No es ${lower(prize)}`);
  if (!verdict.newWins.length)
    return stamp("wary", award?.serials.includes(win.serial) ? "Ya premiado" : "Ya comprobado");
  if (winners.includes(win) || award?.among?.includes(win.serial)) return stamp("good", `¡${NAMES[prize]}!`);
  return stamp("wary", award ? "Ya entregado" : "Se le han adelantado");
}

/**
 * @param {Finding} finding
 * @param {Game} game
 */
function onFalseShout({ verdict, prize, calls }, game) {
  const lacking = needed(verdict.cells, new Set(calls), prize).map(squaresOf(game));
  if (lacking.length > MOST_NAMED) return [el("p", {}, `Le faltan ${lacking.length} casillas.`)];
  const named = lacking.map(
    ({ face, phrase }) => `el ${face}${phrase && lacking.length <= 2 ? ` («${phrase}»)` : ""}`,
  );
  return [el("p", {}, `${lacking.length > 1 ? "Le faltan" : "Le falta"} ${listed(named)}.`)];
}

/**
 * @param {Finding} finding
 * @param {Game} game
 * @param {Contest} race
 * @param {Win} win
 */
function onTrueShout({ verdict, prize }, game, { wins, claims }, win) {
  const lines = linesMade(game, verdict.cells, prize);
  const late = win.call < game.calls.length ? ` Ya vamos por la ${game.calls.length}.ª.` : "";
  const place = `puesto ${win.place}${isTied(win, wins) ? ", con empate" : ""}`;
  const made = el(
    "p",
    {},
    `${lines ? `Completó ${lines}` : "Lo completó"} en la ${win.call}.ª bola: ${place}.${late}`,
  );
  if (verdict.newWins.length) return [made];
  const checkedAt = claims.find(({ serial }) => serial === win.serial)?.checkedAt;
  if (!checkedAt) return [made, el("p", {}, "Ya estaba comprobado.")];
  const time = new Date(checkedAt).toLocaleTimeString("es-ES", { timeStyle: "short" });
  return [made, el("p", {}, `Consta comprobado desde las ${time}, `, age(checkedAt), ".")];
}

/**
 * What to do after a true shout.
 * @param {Win} win
 * @param {Game} game
 */
export function nextSteps(win, game) {
  const race = contest(game, win.round, win.prize);
  const next = prizeInPlay(game);
  const buttons = [
    ...handoverButtons(game, race),
    ...(next ? [] : [button("Nueva ronda", newRound)]),
    ...(win.prize === "bingo" ? [diplomaButton(win.round, win.serial)] : []),
  ];
  const said = [onThePrize(win, race), race.award && next ? `Seguimos para ${atStake(game, next)}.` : ""];
  return [el("p", { role: "status" }, said.join(" ").trim()), el("div", { class: "actions" }, ...buttons)];
}

/**
 * @param {Win} win
 * @param {Contest} race
 */
function onThePrize(win, { award, winners }) {
  const serials = winners.map(({ serial }) => serial);
  if (!award && !winners.includes(win))
    return `Lo completó antes otro cartón, en la ${winners[0].call}.ª bola.`;
  if (!award)
    return serials.length > 1
      ? `Empatan los cartones ${listed(serials)}.`
      : "Si ha cantado alguien más, compruébalo antes de entregar.";
  const handed = `Premio entregado ${toCards(serials)}${award.among ? ", por sorteo" : ""}.`;
  if (winners.includes(win) || award.among?.includes(win.serial) || win.call > winners[0].call) return handed;
  return `${handed} El ${win.serial} lo completó ${win.call < winners[0].call ? "antes" : "a la vez"}, pero no se lo quita: para eso, reábrelo en «Premios».`;
}
