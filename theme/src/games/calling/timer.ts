// Timed calling. The countdown is kept in storage, so that the desk and the projector's window share one.

import { effect, signal, untracked } from "@preact/signals";
import { explain } from "../../shared/api";
import { randomId } from "../../shared/queue";
import * as storage from "../../shared/storage";
import { toast } from "../../shared/toast";
import { trouble } from "../state/connection";
import { type Desk, desk, isCallingTab } from "../state/desk";
import { send } from "../state/requests";
import { asCaller, otherCaller, whyCallsAreLocked } from "./caller";
import { drawIn } from "./calls";

interface Countdown {
  dueAt: number;
  /** The window that draws the ball. */
  window: string;
  /** Since when that window has been on a tab that doesn't call. */
  leftAt?: number;
  /** How the game stood when the countdown began. */
  game: { id: string; round: number; calls: number; claims: number; pauses: number };
}

const USUAL_PACE = 10;
const TICK = 200;
// Another window draws only when the first has missed its turn, and none does once the ball is this late.
const [STAND_IN_AFTER, ABANDONED_AFTER] = [1500, 4000];

/** How long another window has to take over from one that has left the calling tabs. */
const HANDOVER = 600;

const thisWindow = randomId();
let ticking: number | undefined;

/** Milliseconds until the next ball, or null while the timer is stopped. */
export const timeLeft = signal<number | null>(null);

/** Seconds between balls. */
export const pace = () => Number(storage.read("pace")) || USUAL_PACE;
export const setPace = (seconds: string) => storage.write("pace", seconds);

export const runTimer = () =>
  effect(() => {
    const [now, running] = [desk.value, countdown()];
    untracked(() => tick(now, running));
  });

export function countdown(): Countdown | null {
  const found = storage.readJson<Countdown>("countdown");
  const isLive =
    found && found.game?.id === desk.value?.game.id && Date.now() < found.dueAt + ABANDONED_AFTER;
  return isLive ? found : null;
}

export const switchTimer = () => (countdown() ? pause() : asCaller(restart));

export function pause(why?: string) {
  if (!countdown()) return;
  storage.write("countdown", null);
  toast(why ? `En pausa: ${why}.` : "En pausa.");
}

/** Another device's timer is told at once or never: a pause that came late would stop it for nothing. */
export function pauseForCheck() {
  pause("se va a comprobar un cartón");
  const now = desk.value;
  if (now && otherCaller(now) && !trouble(now.game.id)) send(now.game.id, "POST", "/pauses").catch(explain);
}

function restart({ game: { id, round, calls, claims, pauses } }: Desk) {
  const game = { id, round, calls: calls.length, claims: claims.length, pauses };
  store({ dueAt: Date.now() + 1000 * pace(), window: thisWindow, game });
}

const store = (running: Countdown) => storage.writeJson("countdown", running);

/** The projector's window may carry on with the countdown. If none does, it stops. */
function leave(running: Countdown) {
  if (!running.leftAt) store({ ...running, leftAt: Date.now() });
  else if (Date.now() - running.leftAt > HANDOVER)
    pause("el automático solo saca bolas en «Cantar», en «Comprobar» y en el proyector");
}

function tick(now: Desk | null, running: Countdown | null) {
  clearTimeout(ticking);
  timeLeft.value = running && Math.max(0, running.dueAt - Date.now());
  if (!now || !running) return;
  const why = reasonToPause(now, running);
  if (why) return pause(why);
  ticking = setTimeout(() => tick(desk.value, countdown()), TICK);
  const isMine = running.window === thisWindow;
  if (!isCallingTab(now.tab)) return isMine ? leave(running) : undefined;
  if (running.leftAt && !document.hidden) return store({ ...running, window: thisWindow, leftAt: undefined });
  // Each new ball, drawn by hand or not, gets the whole wait.
  if (isMine && now.game.calls.length > running.game.calls) return restart(now);
  const isDue = Date.now() >= running.dueAt + (isMine ? 0 : STAND_IN_AFTER);
  if (!isDue || document.hidden) return;
  restart(now);
  drawIn(now.game);
}

function reasonToPause(now: Desk, { game: before }: Countdown): string {
  const { round, calls, claims, pauses, situations } = now.game;
  if (whyCallsAreLocked(now)) return "la partida ha cambiado en otro dispositivo";
  if (otherCaller(now)) return "está cantando otro dispositivo";
  if (round !== before.round) return "ha empezado otra ronda";
  if (claims.length > before.claims) return "hay un cartón premiado";
  if (pauses !== before.pauses) return "otro dispositivo está comprobando un cartón";
  if (calls.length < before.calls) return "se ha deshecho una bola";
  if (calls.length === situations.length) return "no quedan bolas";
  return document.querySelector("dialog[open]") ? "hay una pregunta pendiente" : "";
}
