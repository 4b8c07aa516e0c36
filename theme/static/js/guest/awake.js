// Keeps the screen on while balls are coming out. A phone that is left on a table afterwards goes to sleep.

import { isPlaying } from "../rules/guest.js";
import { onChange } from "./store.js";

const AFTER_A_BALL = 3 * 60_000;

export function startStayingAwake() {
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let lock;
  let [seen, releasing] = [0, 0];
  const release = () => lock?.then((held) => held?.release());
  onChange((visit) => {
    const { revision = 0, calls = [] } = visit.live ?? {};
    if (revision === seen || !calls.length || !isPlaying(visit)) return;
    seen = revision;
    // The browser lets go by itself too, so each ball asks again.
    release();
    lock = navigator.wakeLock?.request("screen").catch(() => undefined);
    clearTimeout(releasing);
    releasing = setTimeout(release, AFTER_A_BALL);
  });
}
