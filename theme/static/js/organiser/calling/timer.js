// Timed calling. The countdown is kept in storage, so the desk and the projector's window show and pause the same one.

import { explain } from "../../core/api.js";
import * as storage from "../../core/storage.js";
import { byId, setText } from "../../ui/dom.js";
import { toast } from "../../ui/toast.js";
import { trouble } from "../state/connection.js";
import * as gameStore from "../state/game-store.js";
import { scene, showing } from "../state/open-game.js";
import { send } from "../state/sync.js";
import { asCaller, hindrance, otherCaller } from "./caller.js";
import { drawIn } from "./calls.js";

/** @import {Scene} from "../state/open-game.js" */

/**
 * @typedef {object} Countdown
 * @property {number} dueAt
 * @property {string} window The one that draws.
 * @property {{id: string, round: number, calls: number, claims: number, pauses?: number}} game As it was when this one began.
 */

const TICK = 200;
// Another window draws only when the first has missed its turn, and none does once the ball is this late.
const [STAND_IN_AFTER, ABANDONED_AFTER] = [1500, 4000];
const CALLING_TABS = ["cantar", "comprobar", "proyector"];

const thisWindow = gameStore.randomName();
const pace = () => byId("pace", HTMLSelectElement);
const interval = () => 1000 * (Number(storage.read("pace")) || Number(pace().value));
let ticking = 0;

export function startTimer() {
  pace().value = storage.read("pace") ?? pace().value;
  pace().addEventListener("change", () => storage.write("pace", pace().value));
  for (const each of document.querySelectorAll("[data-timer-switch]"))
    each.addEventListener("click", switchTimer);
  showing("always", tick);
}

/** @returns {Countdown | null} */
export function countdown() {
  const found = /** @type {Countdown | null} */ (storage.readJson("countdown"));
  return found && found.game?.id === scene()?.game.id && Date.now() < found.dueAt + ABANDONED_AFTER
    ? found
    : null;
}

/** @param {string} [why] */
export function pause(why) {
  if (!countdown()) return;
  storage.write("countdown", null);
  tick();
  toast(why ? `En pausa: ${why}.` : "En pausa.");
}

/** Another device's timer is told at once or never: a pause that came late would stop it for nothing. */
export function pauseForCheck() {
  pause("se va a comprobar un cartón");
  const now = scene();
  if (now && otherCaller(now) && !trouble(now.game.id)) send(now.game.id, "POST", "/pauses").catch(explain);
}

export const switchTimer = () =>
  countdown()
    ? pause()
    : asCaller((now) => {
        wind(now);
        tick();
      });

/** @param {Scene} now */
function wind({ game: { id, round, calls, claims, pauses } }) {
  const game = { id, round, calls: calls.length, claims: claims.length, pauses };
  storage.write("countdown", JSON.stringify({ dueAt: Date.now() + interval(), window: thisWindow, game }));
}

function tick() {
  clearTimeout(ticking);
  const [now, running] = [scene(), countdown()];
  draw(running);
  if (!now || !running) return;
  const why = reasonToPause(now, running);
  if (why) return pause(why);
  ticking = setTimeout(tick, TICK);
  const isMine = running.window === thisWindow;
  if (isMine && now.game.calls.length > running.game.calls) return wind(now); // One was drawn by hand.
  if (
    document.hidden ||
    !CALLING_TABS.includes(now.tab) ||
    Date.now() < running.dueAt + (isMine ? 0 : STAND_IN_AFTER)
  )
    return;
  wind(now);
  drawIn(now.game);
}

/**
 * @param {Scene} now
 * @param {Countdown} running
 */
function reasonToPause(now, { game: before }) {
  const { round, calls, claims, pauses, situations } = now.game;
  if (hindrance(now)) return "la partida ha cambiado en otro dispositivo";
  if (otherCaller(now)) return "está cantando otro dispositivo";
  if (round !== before.round) return "ha empezado otra ronda";
  if (claims.length > before.claims) return "hay un cartón premiado";
  if (pauses !== before.pauses) return "otro dispositivo está comprobando un cartón";
  if (calls.length < before.calls) return "se ha deshecho una bola";
  if (calls.length === situations.length) return "no quedan bolas";
  return document.querySelector("dialog[open]") ? "hay una pregunta pendiente" : "";
}

/** @param {Countdown | null} running */
function draw(running) {
  const left = running ? Math.max(0, running.dueAt - Date.now()) : 0;
  for (const each of document.querySelectorAll("[data-timer-switch]"))
    setText(each, running ? "Pausa" : "Automático");
  for (const each of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".countdown"))) {
    each.classList.toggle("running", running !== null);
    each.style.setProperty("--left", String(Math.min(1, left / interval())));
    setText(each, running ? `Siguiente bola en ${Math.max(1, Math.ceil(left / 1000))} s` : "");
  }
}
