// The voice, which speaks each new ball whichever device drew it.

import * as storage from "../../core/storage.js";
import { inTurn } from "../../core/turns.js";
import { squaresOf } from "../../rules/game.js";
import { byId } from "../../ui/dom.js";
import { toast } from "../../ui/toast.js";
import { showing } from "../state/open-game.js";

/** @import {Game} from "../../rules/game.js" */

const NO_VOICE = "Este dispositivo no tiene instalada ninguna voz en español, y puede que no suene.";
// Apple lists these novelty voices ahead of the natural ones.
const ROBOTIC = /eloquence|^(Eddy|Flo|Grandma|Grandpa|Reed|Rocko|Sandy|Shelley)\b/i;

const isOn = () => storage.read("voice") === "on";

export function startVoice() {
  const boxes = /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[data-voice]"));
  if (!("speechSynthesis" in window)) {
    for (const box of boxes) box.closest("label")?.remove();
    return;
  }
  speechSynthesis.getVoices(); // The first asking only starts loading them.
  const draw = () => {
    for (const box of boxes) box.checked = isOn();
    byId("voice-warning").textContent = isOn() && !spanishVoice() ? NO_VOICE : "";
  };
  speechSynthesis.onvoiceschanged = draw;
  for (const box of boxes) {
    box.addEventListener("change", () => {
      storage.write("voice", box.checked ? "on" : null);
      if (box.checked && !spanishVoice()) toast(NO_VOICE);
      draw();
    });
  }
  /** @type {Game | undefined} */
  let seen;
  showing("always", ({ game }) => {
    const last = game.calls.at(-1);
    const isNew = last && seen?.id === game.id && (seen.round < game.round || !seen.calls.includes(last));
    if (isNew && isOn()) sayOnce(game, last);
    if (seen?.id === game.id && game.calls.length < seen.calls.length) storage.write("spoken", null);
    seen = game;
    draw();
  });
}

/** One that is installed goes on working when the wifi doesn't. */
function spanishVoice() {
  /** @param {SpeechSynthesisVoice} voice */
  const merit = ({ localService, lang, name, voiceURI }) =>
    4 * Number(localService) +
    2 * Number(!ROBOTIC.test(name) && !ROBOTIC.test(voiceURI)) +
    Number(/ES$/.test(lang));
  const spanish = speechSynthesis.getVoices().filter(({ lang }) => /^es/.test(lang));
  return spanish.sort((a, b) => merit(b) - merit(a))[0] ?? null;
}

/**
 * The desk and the projector may be two windows of one browser.
 * @param {Game} game
 * @param {number} number
 */
function sayOnce(game, number) {
  const ball = [game.id, game.round, number].join();
  const { face, phrase } = squaresOf(game)(number);
  inTurn("evbingo.voice", async () => {
    if (storage.read("spoken") === ball) return;
    storage.write("spoken", ball);
    const utterance = new SpeechSynthesisUtterance(`El ${face}. ${phrase}`.trim());
    Object.assign(utterance, { lang: "es-ES", voice: spanishVoice() });
    utterance.onerror = ({ error }) => {
      if (error === "not-allowed") toast("Toca la pantalla una vez para que suene la voz.");
      else if (error !== "interrupted" && error !== "canceled")
        toast("La voz no ha podido sonar en este dispositivo.");
    };
    speechSynthesis.cancel();
    speechSynthesis.speak(utterance);
  });
}
