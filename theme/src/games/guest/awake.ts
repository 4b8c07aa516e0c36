// Keeps the screen on while balls are coming out. A phone that is left on a table afterwards goes to sleep.

import { computed } from "@preact/signals";
import { visit } from "./store";
import { isPlaying } from "./visit";

const FOR_A_WHILE = 3 * 60_000;

let lock: Promise<WakeLockSentinel | undefined> | undefined;
let releasing: ReturnType<typeof setTimeout> | undefined;

export function startStayingAwake() {
  // WebKit refuses every lock until one has been asked for during a tap.
  addEventListener("click", stayAwake);
  computed(() => (isPlaying(visit()) ? visit().live?.calls.join() : "")).subscribe((calls) => {
    if (calls) stayAwake();
  });
}

/** The browser may have let go of the last lock by itself, so this always asks for a new one. */
function stayAwake() {
  release();
  lock = navigator.wakeLock?.request("screen").catch(() => undefined);
  clearTimeout(releasing);
  releasing = setTimeout(release, FOR_A_WHILE);
}

const release = () => lock?.then((held) => held?.release());
