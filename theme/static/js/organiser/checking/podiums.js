// Who won what, round by round, and putting it right; a new round; and the results as a file.

import { contest, isTied } from "../../rules/podium.js";
import { NAMES, PRIZES } from "../../rules/prizes.js";
import { resultsCsv } from "../../rules/results.js";
import { lower, stakeOf, toCards, winsNamed } from "../../rules/wording.js";
import { ask } from "../../ui/ask.js";
import { openDialog } from "../../ui/dialog.js";
import { button, byId, drawIfChanged, el, setText } from "../../ui/dom.js";
import { saveFile } from "../../ui/files.js";
import { toast } from "../../ui/toast.js";
import { newRound } from "../calling/new-round.js";
import { input } from "../forms.js";
import { acting, record, showing } from "../state/open-game.js";
import { diplomaButton } from "./diploma.js";
import { handOver, handoverButtons, nameWinner } from "./handover.js";

/** @import {Game} from "../../rules/game.js" */
/** @import {Contest, Win} from "../../rules/podium.js" */

export function startPodiums() {
  byId("new-round").addEventListener("click", newRound);
  byId("results").addEventListener(
    "click",
    acting(({ game }) => downloadResults(game)),
  );
  showing(["premios"], ({ game }) => {
    const { id, round, prizes, prizeNames, wins, awards, diplomas } = game;
    drawIfChanged(byId("podiums"), [id, round, prizes, prizeNames, wins, awards, diplomas], () => [
      roundSheet(game, round),
    ]);
    drawIfChanged(byId("past-podiums"), [id, round, prizeNames, wins, awards, diplomas], () =>
      game.pastRounds.map((_, index) => roundSheet(game, index + 1)).reverse(),
    );
  });
}

/**
 * @param {Game} game
 * @param {number} round
 */
function roundSheet(game, round) {
  const isCurrent = round === game.round;
  const podiums = (isCurrent ? game.prizes : PRIZES)
    .map((prize) => contest(game, round, prize))
    .filter(({ wins }) => isCurrent || wins.length)
    .map((race) => podiumView(game, race));
  const heading = el("h2", { class: "kicker" }, `Ronda ${round}${isCurrent ? "" : ", terminada"}`);
  return el(
    "section",
    { class: "sheet" },
    heading,
    ...(podiums.length ? podiums : [el("p", { class: "hint" }, "Quedó desierta.")]),
  );
}

/**
 * @param {Game} game
 * @param {Contest} race
 */
function podiumView(game, race) {
  const { prize, wins, award } = race;
  const stake = stakeOf(game, race);
  const title = el("h3", {}, NAMES[prize], ...(stake ? [" ", el("bdi", {}, stake)] : []));
  const state = award
    ? [`Entregado${award.among ? " por sorteo" : ""}. `, button("Reabrir", () => reopen(game, race), "link")]
    : [wins.length ? "Sin entregar." : "En juego."];
  return el(
    "div",
    { class: "podium", "data-prize": prize },
    title,
    el("p", { class: "hint" }, ...state),
    ...(wins.length ? [el("ol", { class: "ledger" }, ...wins.map((win) => stepView(game, race, win)))] : []),
    el("div", { class: "actions" }, ...handoverButtons(game, race)),
  );
}

/**
 * @param {Game} game
 * @param {Contest} race
 * @param {Win} win
 */
function stepView(game, race, win) {
  const { round, prize, serial, call, place, player } = win;
  const isHolder = race.award?.serials.includes(serial);
  const isObvious = race.winners.length === 1 && race.winners[0] === win;
  /** @type {(words: string, action: () => unknown) => HTMLElement} */
  const link = (words, action) => {
    const element = button(words, action, "link");
    element.setAttribute("aria-label", `${words}: ${winsNamed([win], game.round)}`);
    return element;
  };
  const links = [
    link("Nombre", () => askName(game, win)),
    // A house may have its own rule for a late shout, or the first may have gone home.
    ...(race.award || isObvious ? [] : [link("Entregar a este", () => handOver(game, race, [serial]))]),
    ...(prize === "bingo" ? [diplomaButton(round, serial, "link")] : []),
    link("Quitar", () => remove(game, race, win)),
  ];
  return el(
    "li",
    { class: "winner" },
    el("b", { class: "place", "data-place": String(place) }, `${place}.º`),
    el(
      "div",
      {},
      el("b", {}, ...(player ? [el("bdi", {}, player), ` · cartón ${serial}`] : [`Cartón ${serial}`])),
      el("div", { class: "hint" }, `En la ${call}.ª bola${isTied(win, race.wins) ? ", con empate" : ""}`),
    ),
    isHolder ? el("span", { class: "stamp ink" }, "Premio") : "",
    el("div", { class: "winner-actions" }, ...links),
  );
}

/**
 * @param {Game} game
 * @param {Win} win
 */
function askName(game, win) {
  const dialog = byId("naming", HTMLDialogElement);
  setText(byId("naming-title"), `Cartón ${win.serial}`);
  input("naming-player").value = win.player ?? "";
  byId("naming-form").onsubmit = (event) => {
    event.preventDefault();
    const fault = nameWinner(game, win, input("naming-player").value);
    setText(byId("naming-error"), fault);
    if (!fault) dialog.close();
  };
  openDialog(dialog);
}

/**
 * @param {Game} game
 * @param {Contest} race
 */
async function reopen(game, race) {
  const sure = await ask({
    title: `¿Reabrir el premio de ${lower(race.prize)}?`,
    body: `Deja de constar entregado ${toCards(race.award?.serials ?? [])} y vuelve a estar en juego. Los cartones comprobados conservan su puesto.`,
    choices: { yes: "Reabrir" },
    cancel: "Dejarlo",
  });
  if (sure) handOver(game, race, []);
}

/**
 * @param {Game} game
 * @param {Contest} race
 * @param {Win} win
 */
async function remove(game, { award }, win) {
  const { round, prize, serial } = win;
  if (prize === "bingo" && game.diplomas.some((each) => each.round === round && each.serial === serial))
    return toast(`El bingo del cartón ${serial} ya tiene diploma y no se puede quitar.`);
  const handed = award?.serials.includes(serial)
    ? " También deja de constar que se le entregó el premio."
    : "";
  const sure = await ask({
    title: `¿Quitar ${winsNamed([win], game.round)}?`,
    body: `Es para un cartón comprobado por error: sale de los resultados hasta que se compruebe otra vez.${handed}`,
    choices: { yes: "Quitar" },
    cancel: "Dejarlo",
  });
  if (sure) record(game.id, round, { kind: "remove", prize, serial });
}

/** @param {Game} game */
const downloadResults = (game) =>
  saveFile(new Blob([resultsCsv(game)], { type: "text/csv;charset=utf-8" }), `resultados-${game.id}.csv`);
