// The voice, which speaks each new ball whichever device drew it.

import { signal } from "@preact/signals";
import { oneAtATime } from "../../shared/queue";
import * as storage from "../../shared/storage";
import { toast } from "../../shared/toast";
import { type Game, squaresOf } from "../rules/game";
import { onGameChange } from "../state/desk";
import { spokenNumber } from "./spoken-number";

const NO_VOICE = "Este dispositivo no tiene instalada ninguna voz en español, y puede que no suene.";
// Apple lists these novelty voices ahead of the natural ones.
const ROBOTIC = /eloquence|^(Eddy|Flo|Grandma|Grandpa|Reed|Rocko|Sandy|Shelley)\b/i;

const canSpeak = "speechSynthesis" in window;
const hasSpanish = signal(false);
let isUnlocked = false;
const isOn = () => canSpeak && storage.read("voice") === "on";

export function speakNewBalls() {
  if (!canSpeak) return;
  // The first call only starts loading the voices.
  const noteVoices = () => {
    hasSpanish.value = spanishVoice() !== null;
  };
  speechSynthesis.onvoiceschanged = noteVoices;
  noteVoices();
  // A click on the voice's own box comes before its change, so both are heard.
  for (const gesture of ["click", "change"]) addEventListener(gesture, unlock);
  onGameChange((game, before) => {
    const last = game.calls.at(-1);
    if (last && isOn() && (before.round < game.round || !before.calls.includes(last))) sayOnce(game, last);
    if (game.calls.length < before.calls.length) storage.write("spoken", null);
  });
}

/** An iPhone or an iPad stays silent until the page has spoken once during a tap, even if it says nothing. */
function unlock() {
  if (isUnlocked || !isOn()) return;
  isUnlocked = true;
  speechSynthesis.speak(new SpeechSynthesisUtterance(""));
}

export function VoiceSwitch(props: { id?: string; class: string; label: string }) {
  function turn(on: boolean) {
    storage.write("voice", on ? "on" : null);
    hasSpanish.value = spanishVoice() !== null;
    if (on && !hasSpanish.value) toast(NO_VOICE);
  }
  if (!canSpeak) return null;
  return (
    <label class={props.class}>
      <input
        type="checkbox"
        id={props.id}
        checked={isOn()}
        onChange={(event) => turn(event.currentTarget.checked)}
      />{" "}
      {props.label}
    </label>
  );
}

export const VoiceWarning = () => (
  <p class="notice" id="voice-warning">
    {isOn() && !hasSpanish.value && NO_VOICE}
  </p>
);

/** An installed voice comes first, since it goes on working without wifi. */
function spanishVoice(): SpeechSynthesisVoice | null {
  const merit = ({ localService, lang, name, voiceURI }: SpeechSynthesisVoice) =>
    4 * Number(localService) +
    2 * Number(!ROBOTIC.test(name) && !ROBOTIC.test(voiceURI)) +
    Number(/ES$/.test(lang));
  const spanish = speechSynthesis.getVoices().filter(({ lang }) => /^es/.test(lang));
  return spanish.sort((a, b) => merit(b) - merit(a))[0] ?? null;
}

/** The desk and the projector may be two windows of one browser, and only one of them speaks. */
function sayOnce(game: Game, number: number) {
  const ball = [game.id, game.round, number].join();
  const { face, phrase } = squaresOf(game)(number);
  const words = game.shape === "3x9" ? spokenNumber(number) : `El ${face}. ${phrase}`.trim();
  const speak = oneAtATime("evbingo.voice", async () => {
    if (storage.read("spoken") === ball) return;
    storage.write("spoken", ball);
    const utterance = new SpeechSynthesisUtterance(words);
    utterance.lang = "es-ES";
    utterance.voice = spanishVoice();
    utterance.onerror = ({ error }) => {
      if (error === "not-allowed") toast("Toca la pantalla una vez para que suene la voz.");
      else if (error !== "interrupted" && error !== "canceled")
        toast("La voz no ha podido sonar en este dispositivo.");
    };
    speechSynthesis.cancel();
    speechSynthesis.speak(utterance);
  });
  speak();
}
