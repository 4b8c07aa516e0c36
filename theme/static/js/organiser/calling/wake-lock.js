// Keeps the screen on while a game is being called.

import { byId } from "../../ui/dom.js";
import * as gameStore from "../state/game-store.js";

const TABS_ON_STAGE = ["cantar", "comprobar", "proyector"];

/** @type {Promise<WakeLockSentinel | null> | null} Null while none is asked for. It gives null if refused. */
let asked = null;

export function startWakeLock() {
  gameStore.onChange(keepAwake);
  document.addEventListener("visibilitychange", keepAwake);
  // WebKit grants it only during a tap.
  addEventListener("click", () => {
    if (!byId("sleep-warning").hidden) asked = null;
    keepAwake();
  });
}

async function keepAwake() {
  const wanted = !document.hidden && TABS_ON_STAGE.includes(document.body.dataset.showing ?? "");
  if (wanted === (asked !== null)) return;
  const earlier = asked;
  const latest = wanted
    ? Promise.resolve(navigator.wakeLock?.request("screen").catch(() => null) ?? null)
    : null;
  asked = latest;
  if (!latest) return (await earlier)?.release();
  const lock = await latest;
  byId("sleep-warning").hidden = lock !== null;
  if (!lock) return;
  // The browser lets go by itself too, and the next tap or ball asks again.
  lock.onrelease = () => {
    if (asked === latest) asked = null;
  };
}
