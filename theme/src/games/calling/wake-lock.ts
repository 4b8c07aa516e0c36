// Keeps the screen on while a game is being called.

import { effect, signal } from "@preact/signals";

export const mayFallAsleep = signal(false);

/** Null while no lock is asked for. The promise gives null if the browser refuses. */
let asked: Promise<WakeLockSentinel | null> | null = null;

export function keepScreenOn(isCalling: () => boolean) {
  const update = () => void updateLock(isCalling() && !document.hidden);
  effect(update);
  document.addEventListener("visibilitychange", update);
  // WebKit grants the lock only during a tap.
  addEventListener("click", () => {
    if (mayFallAsleep.value) asked = null;
    update();
  });
}

async function updateLock(isWanted: boolean) {
  if (isWanted === (asked !== null)) return;
  const earlier = asked;
  const latest = isWanted
    ? Promise.resolve(navigator.wakeLock?.request("screen").catch(() => null) ?? null)
    : null;
  asked = latest;
  if (!latest) return (await earlier)?.release();
  const lock = await latest;
  mayFallAsleep.value = !lock;
  if (!lock) return;
  // The browser may release it by itself. The next tap or ball then asks again.
  lock.onrelease = () => {
    if (asked === latest) asked = null;
  };
}
