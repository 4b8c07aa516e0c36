// Who won what, round by round; a new round; and the results as a file.

import { withNewRound } from "../../rules/ledger.js";
import { isTied, NAMES } from "../../rules/prizes.js";
import { resultsCsv } from "../../rules/results.js";
import { ask } from "../../ui/ask.js";
import { byId, el } from "../../ui/dom.js";
import { diplomaButton } from "./diploma.js";
import { redraw } from "../forms.js";
import { acting, record, scene, showing } from "../state/open-game.js";

/** @import {Game} from "../../rules/ledger.js" */
/** @import {Win} from "../../rules/prizes.js" */
/** @import {Scene} from "../state/open-game.js" */

export function startPodiums() {
  byId("new-round").addEventListener("click", acting(startRound));
  byId("results").addEventListener("click", acting(downloadResults));
  showing(["premios"], ({ game }) => {
    const { id, round, prizes, wins } = game;
    redraw(byId("podiums"), [id, round, prizes, wins], () =>
      Array.from({ length: round }, (_, index) => roundSheet(game, round - index)),
    );
  });
}

/**
 * @param {Game} game
 * @param {number} round
 */
function roundSheet(game, round) {
  const wins = game.wins.filter((win) => win.round === round);
  const current = round === game.round;
  const podiums = (current ? game.prizes : [...new Set(wins.map((win) => win.prize))]).flatMap((prize) => {
    const steps = wins.filter((win) => win.prize === prize).map((win) => step(win, wins));
    const podium = steps.length
      ? el("ol", { class: "ledger" }, ...steps)
      : el("p", { class: "hint" }, "En juego.");
    return [el("h3", {}, NAMES[prize]), podium];
  });
  const heading = el("h2", { class: "kicker" }, `Ronda ${round}${current ? "" : ", terminada"}`);
  const body = podiums.length ? podiums : [el("p", { class: "hint" }, "Quedó desierta.")];
  return el("section", { class: "sheet" }, heading, ...body);
}

/**
 * @param {Win} win
 * @param {Win[]} wins
 */
function step(win, wins) {
  const { round, prize, serial, call, place } = win;
  const when = el("div", { class: "hint" }, `En la ${call}.ª bola${isTied(win, wins) ? ", con empate" : ""}`);
  return el(
    "li",
    { class: "entry" },
    el("b", { class: "place", "data-place": String(place) }, `${place}.º`),
    el("div", {}, el("b", {}, `Cartón ${serial}`), when),
    ...(prize === "bingo" ? [diplomaButton(round, serial)] : []),
  );
}

/** @param {Scene} now */
async function startRound({ game: { id, round } }) {
  const sure = await ask({
    title: `¿Empezar la ronda ${round + 1}?`,
    body: `Todas las bolas vuelven al bombo y valen los mismos cartones. La ronda ${round} conserva sus premios, pero ya no se podrá cambiar.`,
    choices: { yes: "Empezar ronda" },
    cancel: "Seguir con esta",
  });
  if (!sure) return;
  // Another device may have started it while this one was asking.
  if (scene()?.game.round === round) record(id, withNewRound);
  location.hash = `game=${id}&tab=cantar`;
}

/** @param {Scene} now */
function downloadResults({ game }) {
  const href = URL.createObjectURL(new Blob([resultsCsv(game)], { type: "text/csv;charset=utf-8" }));
  el("a", { href, download: `resultados-${game.id}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
