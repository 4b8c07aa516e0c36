// Which scene the hall is looking at. A win is celebrated once, whichever device checked it.

import { computed, signal } from "@preact/signals";
import type { Prize } from "../../shared/prizes";
import { SPIN } from "../checking/roulette";
import { contest, prizeInPlay } from "../rules/podium";
import type { ScreenGame } from "./view";

/** A scene that takes the place of the balls. A new ball ends it. */
type Interruption = { name: "lots" | "celebration"; prize: Prize } | { name: "winners" };

export type Scene = Interruption | { name: "waiting" | "calling" };

const REVEAL_MS = 1500;
const APPLAUSE_MS = 15_000;

/** Follows one screen's game from change to change, and says which scene to show. */
export function sceneTracker() {
  const seen = signal<ScreenGame | null>(null);
  const interruption = signal<Interruption | null>(null);
  let timer = 0;

  /** Lots give way to their winner, and a prize that has been handed over to whatever comes next. */
  function show(next: Interruption | null) {
    const game = seen.peek();
    clearTimeout(timer);
    interruption.value = next;
    if (next?.name === "lots")
      timer = setTimeout(() => show({ ...next, name: "celebration" }), SPIN + REVEAL_MS);
    if (next?.name === "celebration" && game && contest(game, game.round, next.prize).award)
      timer = setTimeout(moveOn, APPLAUSE_MS);
  }

  /** Leaves a celebration or the winners. After the round's last prize, the winners come first. */
  function moveOn() {
    const game = seen.peek();
    const isOver = game && !prizeInPlay(game);
    show(isOver && interruption.peek()?.name !== "winners" ? { name: "winners" } : null);
  }

  /** Call it with the game each time that it changes. */
  function follow(game: ScreenGame) {
    const [before, current] = [seen.peek(), interruption.peek()];
    seen.value = game;
    if (before?.id !== game.id) return show(onArrival(game));
    const next = newWin(before, game) ?? (stillHolds(current, before, game) ? current : null);
    if (next !== current) show(next);
  }

  return {
    scene: computed<Scene>(
      () => interruption.value ?? { name: seen.value?.calls.length ? "calling" : "waiting" },
    ),
    follow,
    moveOn,
    showWinners: () => show({ name: "winners" }),
  };
}

/** The highest prize that has a new winner, or that has just been handed over. */
function newWin(before: ScreenGame, game: ScreenGame): Interruption | undefined {
  return game.prizes
    .flatMap((prize): Interruption[] => {
      const was = contest(before, game.round, prize);
      const { award, winners } = contest(game, game.round, prize);
      const known = award ? (was.award?.serials ?? []) : was.wins.map(({ serial }) => serial);
      if (winners.every(({ serial }) => known.includes(serial))) return [];
      return [{ name: award?.among ? "lots" : "celebration", prize }];
    })
    .at(-1);
}

/** A scene ends with a new ball or round, when a prize is reopened, and when its own prize loses its winners. */
function stillHolds(scene: Interruption | null, before: ScreenGame, game: ScreenGame): boolean {
  const hasNewBall =
    game.round !== before.round || game.calls.some((number) => !before.calls.includes(number));
  if (!scene || hasNewBall || game.awards.length < before.awards.length) return false;
  return scene.name === "winners" || contest(game, game.round, scene.prize).winners.length > 0;
}

/** A screen that opens in the middle of a round shows a draw under way, or a win that has had no ball since. */
function onArrival(game: ScreenGame): Interruption | null {
  if (game.spinning) return { name: "lots", prize: game.spinning };
  const prize = prizeInPlay(game);
  if (!prize) return { name: "winners" };
  const lastBallAt = Date.parse(game.calledAt ?? "");
  const isRecent = contest(game, game.round, prize).claims.some(
    ({ checkedAt }) => Date.parse(checkedAt ?? "") >= lastBallAt,
  );
  return isRecent ? { name: "celebration", prize } : null;
}
