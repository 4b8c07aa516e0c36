import { ApiError } from "./api.js";

const BACK_OFF = 1.5;

/**
 * Runs `look` again and again while the page is visible: often while things change, less while they don't or it
 * fails, and never sooner than a refusal's Retry-After.
 * @param {() => Promise<boolean>} look Resolves to whether anything changed.
 * @param {object} [pace] In milliseconds.
 * @param {number} [pace.fastest]
 * @param {number} [pace.slowest]
 * @param {() => number} [pace.patience] How long to stay at the fastest after the last change.
 * @returns {{now: () => Promise<void>, wake: () => void, stop: () => void}} `wake` returns to the fastest pace.
 */
export function poll(look, { fastest = 3000, slowest = 30_000, patience = () => 0 } = {}) {
  let [wait, changedAt, notBefore] = [fastest, Date.now(), 0];
  let timer = setTimeout(tick, wait);
  let stopped = false;

  async function tick() {
    clearTimeout(timer);
    if (stopped || document.hidden) return;
    if (Date.now() >= notBefore) {
      const changed = await look().catch((error) => {
        if (error instanceof ApiError) notBefore = Date.now() + error.retryAfter;
        else reportError(error);
        return null;
      });
      if (changed) changedAt = Date.now();
      const isLively = changed || (changed === false && Date.now() - changedAt < patience());
      wait = isLively ? fastest : Math.min(wait * BACK_OFF, slowest);
    }
    schedule();
  }

  function schedule() {
    clearTimeout(timer);
    timer = setTimeout(tick, Math.max(wait, notBefore - Date.now()));
  }

  function wake() {
    changedAt = Date.now();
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
