// Checking a shout. The device first catches up, if the server is quick; the room is never kept waiting for it.

import { conflictIn } from "../../rules/catch-up.js";
import { readLabel } from "../../rules/labels.js";
import { prizeInPlay } from "../../rules/podium.js";
import { NAMES } from "../../rules/prizes.js";
import { judge } from "../../rules/verdict.js";
import { byId, drawIfChanged, el } from "../../ui/dom.js";
import { pauseForCheck } from "../calling/timer.js";
import { input } from "../forms.js";
import { PATIENCE, trouble } from "../state/connection.js";
import * as gameStore from "../state/game-store.js";
import { record, scene, showing } from "../state/open-game.js";
import { sync } from "../state/sync.js";
import { showVerdict } from "./verdict-panel.js";

/** @import {Game} from "../../rules/game.js" */
/** @import {Prize} from "../../rules/prizes.js" */

let busy = false;
/** @type {{prize: Prize, instead: string} | null} Another than the one in play, for as long as that one is. */
let chosen = null;

export function startChecking() {
  byId("claim").addEventListener("submit", (event) => {
    event.preventDefault();
    check();
  });
  input("label").addEventListener("focus", () => {
    input("label").select();
    pauseForCheck();
  });
  byId("shouted").addEventListener("change", ({ target }) =>
    choose(/** @type {HTMLInputElement} */ (target).value),
  );
  // A label starts with a digit and a scanned address with an H, so neither needs a click on the field.
  addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
    const isTyping =
      target instanceof Element && target.matches("input[type=text], input:not([type]), textarea, select");
    if (/^[\dh]$/i.test(key) && !isTyping && !ctrlKey && !metaKey) input("label").focus();
  });
  showing(["cantar", "comprobar"], ({ game }) => {
    const choices = byId("shouted");
    drawIfChanged(choices, game.prizes, () =>
      game.prizes.map((value) =>
        el("label", {}, el("input", { type: "radio", name: "shouted", value }), NAMES[value]),
      ),
    );
    for (const box of choices.querySelectorAll("input")) box.checked = box.value === shouted(game);
  });
}

/**
 * A label that came from a QR code.
 * @param {string} label
 * @param {{atOnce: boolean, prize: string | null}} wanted `atOnce` if someone has already pressed a button for it.
 */
export function offerCheck(label, { atOnce, prize }) {
  showVerdict(null);
  input("label").value = label;
  if (prize) choose(prize);
  if (atOnce) check();
  else byId("check").focus();
}

/** @param {Game} game */
const stage = (game) => [game.id, game.round, prizeInPlay(game)].join();

/** @param {string} name */
function choose(name) {
  const game = scene()?.game;
  const prize = game?.prizes.find((each) => each === name);
  chosen = game && prize ? { prize, instead: stage(game) } : null;
  gameStore.changed();
}

/** @param {Game} game */
function shouted(game) {
  if (chosen?.instead === stage(game) && game.prizes.includes(chosen.prize)) return chosen.prize;
  return prizeInPlay(game) ?? game.prizes[game.prizes.length - 1];
}

async function check() {
  // A barcode scanner types the QR code's whole address.
  const typed = input("label")
    .value.trim()
    .replace(/^https?:.*\//i, "");
  const before = scene()?.game;
  if (!typed && !byId("verdict").hasChildNodes()) input("label").focus();
  if (!before || busy || !typed) return;
  // The prize is the one that was on screen, whatever catching up brings.
  const [id, wanted] = [before.id, shouted(before)];
  pauseForCheck();
  showVerdict("waiting");
  busy = true;
  const isCurrent = readLabel(typed) !== null && (await catchesUp(id));
  busy = false;
  const now = scene();
  if (now?.game.id !== id) return showVerdict(null);
  const { game, batches, tickets } = now;
  const prize = game.prizes.includes(wanted) ? wanted : shouted(game);
  const verdict = judge(game, batches, typed, prize, tickets);
  if ("error" in verdict)
    return showVerdict({
      id,
      refusal: isCurrent && verdict.error === "not_held" ? "not_found" : verdict.error,
    });

  const { label, cells, newWins, won } = verdict;
  if (newWins.length) record(id, game.round, { kind: "check", prize, label, cells });
  // A false shout keeps its label, to check again after choosing another prize.
  if (won) input("label").value = "";
  // The keyboard would hide the verdict on a phone, and on a laptop Space should draw the next ball.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  showVerdict({ id, verdict, prize, calls: game.calls, calledAt: game.calledAt, isCurrent });
}

/**
 * Whether the device has all that the server has, in the time that a room will wait.
 * @param {string} id
 * @returns {Promise<boolean>}
 */
async function catchesUp(id) {
  const tried = sync(id).then(() => {
    const ledger = gameStore.get(id);
    return !trouble(id) && ledger !== null && !conflictIn(ledger);
  });
  return (
    !trouble(id) && Promise.race([tried, new Promise((resolve) => setTimeout(resolve, PATIENCE, false))])
  );
}
