// On a stream, guests get each ball `delay` seconds late. The desk gives them that long before it closes anything.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import * as clock from "../../shared/clock";
import type { Game } from "../rules/game";
import type { Contest } from "../rules/podium";
import { onGameChange } from "../state/desk";

/** When this page saw each ball come. That is exact even if the device's clock is some seconds off. */
const seenAt = new Map<string, number>();

const ballKey = ({ id, round, calls }: Game, call: number) => [id, round, calls[call - 1]].join();

export const noteWhenBallsCome = () =>
  onGameChange((game, before) => {
    const known = game.round === before.round ? before.calls : [];
    for (const [index, number] of game.calls.entries())
      if (!known.includes(number)) seenAt.set(ballKey(game, index + 1), clock.now());
  });

/** When guests will have had that ball. One from before the page was opened came no later than any of `bounds`. */
function reachesGuestsAt(game: Game, call: number, bounds: (string | null)[]): number {
  const times = bounds.flatMap((time) => (time ? Date.parse(time) : []));
  const cameAt = seenAt.get(ballKey(game, call)) ?? (times.length ? Math.min(...times) : 0);
  return game.delay && call ? cameAt + 1000 * game.delay : 0;
}

export function handoverOpensAt(game: Game, { round, wins, claims }: Contest): number {
  if (round !== game.round || !wins.length) return 0;
  return reachesGuestsAt(game, wins[0].call, [game.calledAt, claims[0].checkedAt]);
}

/** Any ball may be a winning one until the guests have had it, so a round waits for its last. */
export const newRoundOpensAt = (game: Game): number =>
  reachesGuestsAt(game, game.calls.length, [game.calledAt]);

/** Counts down to `time`, and is 0 from then on. */
export function useSecondsUntil(time: number): number {
  const [, setTick] = useState(0);
  const left = Math.max(0, time - clock.now());
  useEffect(() => {
    const timer = left ? setTimeout(() => setTick((tick) => tick + 1), left % 1000 || 1000) : undefined;
    return () => clearTimeout(timer);
  });
  return Math.ceil(left / 1000);
}

/** Draws its buttons from `time` on. Until then it says what is waiting, and for how long. */
export function AfterDelay(props: { time: number; what: string; children: ComponentChildren }) {
  const seconds = useSecondsUntil(props.time);
  if (!seconds) return <>{props.children}</>;
  return (
    <span class="button waiting" role="timer">
      El directo va con retraso: podrás {props.what} en {seconds} s
    </span>
  );
}
