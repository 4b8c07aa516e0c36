// What a caller wants of the device itself: a voice, and a screen that stays on.

import * as storage from "../../core/storage.js";
import { byId } from "../../ui/dom.js";
import * as gameStore from "../state/game-store.js";
import { input } from "../forms.js";

const TABS_ON_STAGE = ["cantar", "comprobar", "proyector"];

/** @type {Promise<WakeLockSentinel | null> | null} */
let awake = null;

export function startStage() {
  byId("voice-choice").hidden = !("speechSynthesis" in window);
  input("voice").checked = storage.read("voice") === "on";
  input("voice").addEventListener("change", () =>
    storage.write("voice", input("voice").checked ? "on" : null),
  );
  gameStore.onChange(keepAwake);
  document.addEventListener("visibilitychange", keepAwake);
}

/** @param {string} text */
export function say(text) {
  if (!input("voice").checked) return;
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = "es-ES";
  // One that is installed goes on working when the wifi doesn't.
  const installed = speechSynthesis
    .getVoices()
    .filter((voice) => voice.localService && /^es/.test(voice.lang));
  utterance.voice = installed.find((voice) => /ES$/.test(voice.lang)) ?? installed[0] ?? null;
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

/** The browser lets go whenever the page is hidden, so the lock is asked for again on coming back. */
async function keepAwake() {
  const wanted = !document.hidden && TABS_ON_STAGE.includes(document.body.dataset.showing ?? "");
  if (wanted === (awake !== null)) return;
  const held = awake;
  awake = wanted ? (navigator.wakeLock?.request("screen").catch(() => null) ?? Promise.resolve(null)) : null;
  if (wanted) byId("sleep-warning").hidden = (await awake) !== null;
  else (await held)?.release();
}
