const PAUSE_MS = 300;

/** Runs `action` after a pause in the typing. An effect returns the result, which cancels the wait. */
export function afterPause(action: () => unknown): () => void {
  const timer = setTimeout(action, PAUSE_MS);
  return () => clearTimeout(timer);
}
