import { ApiError } from "./api";

/** Times are in milliseconds. */
interface Pace {
  fastest?: number;
  slowest?: number;
  /** How many times longer each wait is than the one before. */
  backOff?: number;
  /** How long to stay at the fastest pace after the last change. */
  patience?: () => number;
  /** The shortest wait, for something that many are following. */
  atLeast?: () => number;
}

export interface Polling {
  now(): Promise<void>;
  /** Returns to the fastest pace. */
  wake(): void;
  stop(): void;
}

/**
 * Runs `look` again and again while the page is visible: often while things change, less while they don't or it
 * fails, and never sooner than a refusal's Retry-After. `look` resolves to whether anything changed.
 */
export function poll(
  look: () => Promise<boolean>,
  { fastest = 3000, slowest = 30_000, backOff = 1.5, patience = () => 0, atLeast = () => 0 }: Pace = {},
): Polling {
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
    timer = setTimeout(tick, Math.max(wait, atLeast(), notBefore - performance.now()));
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
