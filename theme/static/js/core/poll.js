import { ApiError } from "./api.js";

/**
 * Runs `look` again and again while the page is visible: often while things change, less while they don't or it
 * fails, and never sooner than a refusal's Retry-After.
 * @param {() => Promise<boolean>} look Resolves to whether anything changed.
 * @param {object} [pace] In milliseconds.
 * @param {number} [pace.fastest]
 * @param {number} [pace.slowest]
 * @param {number} [pace.backOff] How many times longer each wait is than the one before.
 * @param {() => number} [pace.patience] How long to stay at the fastest after the last change.
 * @returns {{now: () => Promise<void>, wake: () => void, stop: () => void}} `wake` returns to the fastest pace.
 */
export function poll(look, { fastest = 3000, slowest = 30_000, backOff = 1.5, patience = () => 0 } = {}) {
  let [wait, changedAt, notBefore] = [fastest, performance.now(), 0];
  let timer = setTimeout(tick, wait);
  let stopped = false;

  async function tick() {
    clearTimeout(timer);
    if (stopped || document.hidden) return;
    if (performance.now() >= notBefore) {
      const changed = await look().catch((error) => {
        if (error instanceof ApiError) notBefore = performance.now() + error.retryAfter;
        else reportError(error);
        return null;
      });
      if (changed) changedAt = performance.now();
      const isLively = changed || (changed === false && performance.now() - changedAt < patience());
      wait = isLively ? fastest : Math.min(wait * backOff, slowest);
    }
    schedule();
  }

  function schedule() {
    clearTimeout(timer);
    timer = setTimeout(tick, Math.max(wait, notBefore - performance.now()));
  }

  function wake() {
    changedAt = performance.now();
    if (wait === fastest) return;
    wait = fastest;
    schedule();
  }

  function now() {
    wake();
    return tick();
  }

  document.addEventListener("visibilitychange", now);
  addEventListener("online", now);
  return {
    now,
    wake,
    stop() {
      stopped = true;
    },
  };
}
