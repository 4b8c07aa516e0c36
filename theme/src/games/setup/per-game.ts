import { type Signal, signal } from "@preact/signals";

/** State that each game keeps for as long as the page is open, so that a change of tab loses nothing typed. */
export function perGame<T>(initial: T): (gameId: string) => Signal<T> {
  const signals = new Map<string, Signal<T>>();
  return (gameId) => {
    const found = signals.get(gameId) ?? signal(initial);
    signals.set(gameId, found);
    return found;
  };
}
