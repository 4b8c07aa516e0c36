const BACK_OFF = 1.5;

/**
 * Runs `look` again and again while the page is visible: often while things change, less while they don't.
 * @param {() => Promise<boolean>} look Resolves to whether anything changed.
 * @param {{fastest?: number, slowest?: number}} [pace] Milliseconds between looks.
 * @returns {{now: () => Promise<void>, stop: () => void}}
 */
export function poll(look, { fastest = 3000, slowest = 30_000 } = {}) {
  let wait = fastest;
  let timer = setTimeout(tick, wait);
  let stopped = false;

  async function tick() {
    clearTimeout(timer);
    if (stopped || document.hidden) return;
    const changed = await look().catch(() => false);
    wait = changed ? fastest : Math.min(wait * BACK_OFF, slowest);
    clearTimeout(timer);
    timer = setTimeout(tick, wait);
  }

  function now() {
    wait = fastest;
    return tick();
  }

  document.addEventListener("visibilitychange", now);
  addEventListener("online", now);
  return {
    now,
    stop() {
      stopped = true;
    },
  };
}
