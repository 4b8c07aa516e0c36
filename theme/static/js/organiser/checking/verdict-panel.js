// The verdict that is on screen, and the step that follows it. Both follow the game as it changes.

import { contest, isSameWin } from "../../rules/podium.js";
import { byId, drawIfChanged, el, setText } from "../../ui/dom.js";
import { input } from "../forms.js";
import * as gameStore from "../state/game-store.js";
import { scene, showing } from "../state/open-game.js";
import { nameWinner } from "./handover.js";
import { nextSteps, refusalView, verdictView } from "./verdict-view.js";

/** @import {Game} from "../../rules/game.js" */
/** @import {Finding} from "./verdict-view.js" */

/** @type {{id: string} & (Finding | {refusal: string}) | "waiting" | null} */
let shown = null;
let drawnName = "";

export function startVerdictPanel() {
  const form = byId("handover");
  input("player").addEventListener("change", saveName);
  // No prize goes out under a name that was refused.
  form.addEventListener(
    "click",
    (event) => {
      if (event.target instanceof HTMLButtonElement && !saveName()) event.stopPropagation();
    },
    { capture: true },
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (saveName()) input("player").blur();
  });
  showing("always", ({ game }) => draw(game));
}

/** @param {typeof shown} latest */
export function showVerdict(latest) {
  shown = latest;
  input("player").value = drawnName = "";
  setText(byId("player-error"), "");
  gameStore.changed();
  if (shown && shown !== "waiting") byId("outcome").scrollIntoView({ block: "nearest" });
}

const finding = () => (shown && shown !== "waiting" && "verdict" in shown ? shown : null);

/**
 * The win whose verdict is on screen.
 * @param {Game} game
 */
export function winIn(game) {
  const found = finding();
  return found?.verdict.won
    ? game.wins.find((win) => isSameWin(win, { ...found.verdict, prize: found.prize }))
    : undefined;
}

/**
 * A verdict goes with its round, its win, or a ball that it counted.
 * @param {Game} game
 */
function stillHolds(game) {
  const found = finding();
  if (!found) return !shown || shown === "waiting" || shown.id === game.id;
  if (found.id !== game.id || found.verdict.round !== game.round) return false;
  return found.verdict.won
    ? winIn(game) !== undefined
    : found.calls.every((number) => game.calls.includes(number));
}

/** @param {Game} game */
function draw(game) {
  if (!stillHolds(game)) shown = null;
  const [found, win] = [finding(), winIn(game)];
  const race = found && contest(game, game.round, found.prize);
  const facts = [
    shown,
    race?.wins.map(({ serial, call }) => [serial, call]),
    race?.award,
    game.calls,
    game.awards.length,
  ];
  drawIfChanged(byId("verdict"), facts, () => {
    if (found) return verdictView(found, game);
    if (shown === "waiting") return [el("p", { class: "hint" }, "Comprobando…")];
    return shown && "refusal" in shown ? refusalView(shown.refusal) : [];
  });
  byId("handover").hidden = !win;
  drawIfChanged(byId("next-steps"), facts, () => (win ? nextSteps(win, game) : []));
  // An untouched field follows the name that another device gives.
  if (input("player").value === drawnName) input("player").value = win?.player ?? "";
  drawnName = win?.player ?? "";
}

/** @returns {boolean} Whether the field holds nothing that was refused. */
function saveName() {
  const game = scene()?.game;
  const win = game && winIn(game);
  const fault = game && win ? nameWinner(game, win, input("player").value) : "";
  setText(byId("player-error"), fault);
  return !fault;
}
