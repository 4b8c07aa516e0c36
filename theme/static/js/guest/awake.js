// Keeps the screen on while balls are coming out. A phone that is left on a table afterwards goes to sleep.

import { isPlaying } from "../rules/guest.js";
import { onChange } from "./store.js";

const FOR_A_WHILE = 3 * 60_000;

export function startStayingAwake() {
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let lock;
  let [seen, releasing] = [0, 0];
  const release = () => lock?.then((held) => held?.release());
  // The browser lets go by itself too, so each time asks again.
  const stayAwake = () => {
    release();
    lock = navigator.wakeLock?.request("screen").catch(() => undefined);
    clearTimeout(releasing);
    releasing = setTimeout(release, FOR_A_WHILE);
  };
  // WebKit refuses them all until one has been asked for during a tap.
  addEventListener("click", stayAwake);
  onChange((visit) => {
    const { revision = 0, calls = [] } = visit.live ?? {};
    if (revision === seen || !calls.length || !isPlaying(visit)) return;
    seen = revision;
    stayAwake();
  });
}
