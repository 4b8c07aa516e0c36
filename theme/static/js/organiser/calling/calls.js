// Drawing, picking and taking back calls, by button, keyboard or a presenter's clicker.

import { sample } from "../../rules/card.js";
import { checkAgain, withCalls, withCheck } from "../../rules/ledger.js";
import { NAMES, sharedStart } from "../../rules/prizes.js";
import { ask } from "../../ui/ask.js";
import { byId } from "../../ui/dom.js";
import { toast } from "../../ui/toast.js";
import { acting, heldCard, record, scene } from "../state/open-game.js";
import { say } from "./stage.js";

/** @import {Scene} from "../state/open-game.js" */

const drawOne = acting((now) => {
  const left = now.game.situations.filter(({ number }) => !now.game.calls.includes(number));
  if (left.length) call(now, sample(left, 1, Math.random)[0].number);
  else toast("No quedan bolas. Si nadie ha cantado, que revisen sus cartones.");
});

const undo = acting((now) => takeBack(now, now.game.calls.at(-1)));

/** @type {Record<string, () => void>} Clickers send one pair or another of these. */
const KEYS = { " ": drawOne, ArrowRight: drawOne, PageDown: drawOne, ArrowLeft: undo, PageUp: undo };
/** @type {Record<string, () => void>} Anywhere else these scroll. */
const PROJECTOR_KEYS = { ...KEYS, ArrowDown: drawOne, ArrowUp: undo };

export function startCalling() {
  for (const id of ["draw", "shown-draw"]) byId(id).addEventListener("click", drawOne);
  for (const id of ["undo", "shown-undo"]) byId(id).addEventListener("click", undo);
  // A button that was clicked keeps the focus, and Space would press it again instead of drawing.
  addEventListener("click", ({ target, detail }) => {
    const pressed = detail > 0 && target instanceof Element && target.closest("button, #voice");
    if (pressed instanceof HTMLElement && pressed.closest(".night, #projector")) pressed.blur();
  });
  addEventListener("keydown", onKey);
}

/**
 * @param {Scene} now
 * @param {number} number
 */
export function call({ game }, number) {
  record(game.id, (ledger) => withCalls(ledger, [...game.calls, number]));
  say(`El ${number}. ${game.situations[number - 1].text}`);
}

/**
 * Asks first, unless it is the last call and no prize rests on it.
 * @param {Scene} now
 * @param {number | undefined} number
 */
export async function takeBack(now, number) {
  if (!number) return;
  const { game } = now;
  const kept = game.calls.indexOf(number);
  const diploma = game.diplomas.find(({ round, call }) => round === game.round && call > kept);
  if (diploma) return toast(`El diploma del cartón ${diploma.serial} depende de esa bola: ya no se deshace.`);
  const lost = winsAfter(now, number).flatMap(({ win, again }) => (again ? [] : win));
  if (lost.length || number !== game.calls.at(-1)) {
    const listed = lost.map(({ prize, serial }) => `${NAMES[prize].toLowerCase()} del cartón ${serial}`);
    const body = lost.length
      ? `Se retiran estos premios: ${listed.join(", ")}.`
      : "Vuelve al bombo, y las bolas que salieron después suben un puesto.";
    const choices = { yes: "Deshacer" };
    if (!(await ask({ title: `¿Deshacer el ${number}?`, body, choices, cancel: "Dejarlo" }))) return;
  }
  const later = scene();
  if (later?.game.id !== game.id || later.game.round !== game.round) return;
  const checks = winsAfter(later, number).flatMap(({ again }) => again ?? []);
  record(game.id, (ledger) => checks.reduce(withCheck, withCalls(ledger, without(later.game.calls, number))));
  toast(`El ${number} vuelve al bombo.`);
}

/** @type {(calls: number[], number: number) => number[]} */
const without = (calls, number) => calls.filter((each) => each !== number);

/**
 * The wins that taking a number back would withdraw, each with the check that restores it, if one does.
 * @param {Scene} now
 * @param {number} number
 */
function winsAfter(now, number) {
  const { round, calls, wins } = now.game;
  const left = without(calls, number);
  return wins
    .filter((win) => win.round === round && win.call > sharedStart(calls, left))
    .map((win) => ({ win, again: checkAgain(win, heldCard(now, win.serial), left) }));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target, repeat, altKey, ctrlKey, metaKey, shiftKey } = event;
  const tab = scene()?.tab;
  const action = tab === "proyector" ? PROJECTOR_KEYS[key] : tab === "cantar" && KEYS[key];
  if (!action || altKey || ctrlKey || metaKey || shiftKey || document.querySelector("dialog[open]")) return;
  if (belongsTo(target, key)) return;
  event.preventDefault();
  if (!repeat) action();
}

/**
 * Space types or presses, and arrows move through a label. A clicker's page keys always get through.
 * @param {EventTarget | null} target
 * @param {string} key
 */
function belongsTo(target, key) {
  if (key === " ") return target instanceof HTMLInputElement || target instanceof HTMLButtonElement;
  const holdsText = target instanceof HTMLInputElement && target.type === "text" && target.value !== "";
  return holdsText && key.startsWith("Arrow");
}
