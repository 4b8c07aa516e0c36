// A chime and a buzz at each ball, for a guest who asks for them.

import { computed } from "@preact/signals";
import { visit } from "./store";

let audio: AudioContext | undefined;

export function startAlerting() {
  // A browser plays sound only from a context that was started during a tap.
  addEventListener("click", () => visit().isAlerted && allowSound());
  let known = visit().live?.calls ?? [];
  computed(() => visit().live?.calls.join()).subscribe(() => {
    const { live, ticket, isAlerted } = visit();
    const isNew = live?.calls.some((number) => !known.includes(number));
    known = live?.calls ?? [];
    if (isNew && ticket && isAlerted) chime();
  });
}

export function allowSound() {
  audio ??= window.AudioContext && new AudioContext();
  audio?.resume();
}

export function chime() {
  navigator.vibrate?.(120);
  if (!audio) return;
  const [tone, volume, now] = [audio.createOscillator(), audio.createGain(), audio.currentTime];
  tone.frequency.value = 880;
  volume.gain.setValueAtTime(0.25, now).exponentialRampToValueAtTime(0.001, now + 0.5);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(now + 0.5);
}
