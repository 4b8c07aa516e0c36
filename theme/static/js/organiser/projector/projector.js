// The view for the whole hall. It shows serials at most: never the key, never a label.

import { squaresOf } from "../../rules/game.js";
import { fitForTheHall, guestPath } from "../../rules/phones.js";
import { contest, prizeInPlay } from "../../rules/podium.js";
import { inPlay, progress } from "../../rules/wording.js";
import { button, byId, drawIfChanged, el, setText } from "../../ui/dom.js";
import { callItems, drawLastCall, fit, suspense } from "../calling/call-views.js";
import { drawOne, undoLast } from "../calling/calls.js";
import { newRound } from "../calling/new-round.js";
import { handoverButtons } from "../checking/handover.js";
import { acting, showing } from "../state/open-game.js";
import { momentOf, moveOn, showWinners, startMoments } from "./moments.js";
import * as scenes from "./scenes.js";

/** @import {Game} from "../../rules/game.js" */
/** @import {Moment} from "./moments.js" */

const EARLIER_CALLS = 4;
const CROWDED_FROM = 91;
const CONTROLS_LINGER = 3000;

let resting = 0;

export function startProjector() {
  byId("shown-draw").addEventListener("click", drawOne);
  byId("shown-undo").addEventListener("click", undoLast);
  byId("full-screen").hidden = !document.fullscreenEnabled;
  byId("full-screen").addEventListener("click", () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
  );
  byId("projector").addEventListener("pointermove", showControls);
  byId("projector").addEventListener("focus", showControls);
  startMoments();
  showing(["proyector"], draw);
  addEventListener("resize", fitAll);
  // Safari has no event for the fonts' arrival.
  document.fonts.ready.then(fitAll);
}

function showControls() {
  byId("projector").classList.remove("resting");
  clearTimeout(resting);
  resting = setTimeout(() => byId("projector").classList.add("resting"), CONTROLS_LINGER);
}

/** @param {import("../state/open-game.js").Scene} now */
function draw(now) {
  const game = fitForTheHall(now.game);
  const moment = momentOf(game);
  byId("projector").dataset.moment = moment.name;
  for (const id of ["shown-heading", "shown-title"]) setText(byId(id), game.title);
  setText(byId("shown-prize"), inPlay(game));
  setText(byId("shown-progress"), progress(game));
  setText(byId("shown-news"), moment.name === "calling" ? suspense(now) : "");
  setText(byId("shown-sponsor"), game.sponsor ?? "");
  byId("shown-patron").hidden = !game.sponsor;
  drawCalling(game);
  drawScene(game, moment);
  scenes.drawArrivals(byId("shown-scene"), game, now.tickets.size);
  fitAll();
}

/** @param {Game} game */
function drawCalling(game) {
  const { id, calls, situations } = game;
  const squareOf = squaresOf(game);
  byId("projector").classList.toggle("crowded", situations.length >= CROWDED_FROM);
  byId("projector").classList.toggle("bare-numbers", !squareOf(1).phrase);
  drawLastCall(byId("shown-call"), game);
  drawIfChanged(byId("shown-history"), [id, calls], () => callItems(game).slice(1, 1 + EARLIER_CALLS));
  drawIfChanged(byId("shown-board"), [id, calls, situations], () =>
    situations.map(({ number }) => {
      const { face } = squareOf(number);
      if (!calls.includes(number)) return el("li", {}, face);
      return el(
        "li",
        { class: number === calls.at(-1) ? "called latest" : "called" },
        face,
        el("span", { class: "unseen" }, " (cantado)"),
      );
    }),
  );
  drawIfChanged(byId("shown-code"), guestPath(game), () => scenes.invitation(game));
}

/**
 * @param {Game} game
 * @param {Moment} moment
 */
function drawScene(game, moment) {
  const { round, title, prizes, prizeNames, wins, awards } = game;
  const race = "prize" in moment ? contest(game, round, moment.prize) : null;
  // Lots must not start spinning again because a name has come in.
  const facts =
    moment.name === "lots"
      ? [moment, race?.award]
      : [
          moment,
          guestPath(game),
          round,
          title,
          prizes,
          prizeNames,
          race ? [race.winners, prizeInPlay(game), race.award] : [wins, awards],
        ];
  drawIfChanged(byId("shown-scene"), facts, () => {
    if (race) return moment.name === "lots" ? scenes.lots(race) : scenes.celebration(game, race);
    if (moment.name === "calling") return [];
    return moment.name === "waiting" ? scenes.waiting(game) : scenes.winners(game);
  });
  const carryOn = () =>
    button(
      "Seguir",
      acting((now) => moveOn(now.game)),
    );
  drawIfChanged(byId("shown-steps"), facts, () => {
    if (race) return moment.name === "lots" ? [] : [...handoverButtons(game, race), carryOn()];
    if (moment.name === "winners") return [button("Nueva ronda", newRound), carryOn()];
    return wins.length ? [button("Ganadores", showWinners)] : [];
  });
}

function fitAll() {
  if (byId("projector").hidden) return;
  for (const place of [byId("shown-call"), ...byId("projector").querySelectorAll(".fitted")])
    fit(/** @type {HTMLElement} */ (place));
  fitBoard(byId("shown-board"));
}

/**
 * Takes the number of columns that gives the largest figures. Tens are easier to search, so they have an edge.
 * @param {HTMLElement} board
 */
function fitBoard(board) {
  const squares = [...board.children];
  const digits = Math.max(2, ...squares.map((square) => square.firstChild?.textContent?.length ?? 0));
  /** @param {number} columns */
  const size = (columns) =>
    Math.min(
      board.clientWidth / columns / (0.5 * digits + 0.55),
      (0.74 * board.clientHeight) / Math.ceil(squares.length / columns),
    );
  /** @param {number} columns */
  const merit = (columns) => size(columns) * (columns % 10 ? (columns % 5 ? 1 : 1.06) : 1.3);
  const best = squares.reduce((found, _, index) => (merit(index + 1) > merit(found) ? index + 1 : found), 1);
  board.style.setProperty("--columns", String(best));
  board.style.setProperty("--figures", `${size(best)}px`);
}
