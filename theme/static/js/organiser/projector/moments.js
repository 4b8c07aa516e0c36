// What the hall is looking at. A win is an event: it is celebrated once, whichever device checked it.

import { contest, prizeInPlay } from "../../rules/podium.js";
import { SPIN } from "../checking/lots.js";
import * as gameStore from "../state/game-store.js";
import { showing } from "../state/open-game.js";

/** @import {Game} from "../../rules/game.js" */
/** @import {Prize} from "../../rules/prizes.js" */

/** @typedef {{name: "lots" | "celebration", prize: Prize} | {name: "waiting" | "calling" | "winners"}} Moment */

const REVEAL = 1500;
const APPLAUSE = 15_000;

/** @type {Moment | null} What interrupts the calling, until the next ball. */
let interruption = null;
let ending = 0;
/** @type {Game | undefined} */
let seen;

export const startMoments = () => showing("always", ({ game }) => follow(game));

/**
 * @param {Game} game
 * @returns {Moment}
 */
export const momentOf = (game) => interruption ?? { name: game.calls.length ? "calling" : "waiting" };

/**
 * Goes on from a celebration, or from the winners.
 * @param {Game} game
 */
export const moveOn = (game) =>
  change(interruption?.name !== "winners" && !prizeInPlay(game) ? { name: "winners" } : null);

export const showWinners = () => change({ name: "winners" });

/** @param {Moment | null} moment */
function change(moment) {
  interrupt(moment);
  gameStore.changed();
}

/**
 * Lots give way to their winner, and a prize that has been handed over to whatever comes next.
 * @param {Moment | null} moment
 */
function interrupt(moment) {
  clearTimeout(ending);
  interruption = moment;
  if (moment?.name === "lots") ending = setTimeout(change, SPIN + REVEAL, { ...moment, name: "celebration" });
  else if (moment?.name === "celebration" && seen && contest(seen, seen.round, moment.prize).award)
    ending = setTimeout(() => seen && moveOn(seen), APPLAUSE);
}

/** @param {Game} game */
function follow(game) {
  const before = seen?.id === game.id ? seen : null;
  seen = game;
  if (!before) return interrupt(onArrival(game));
  const hasNewBall =
    game.round !== before.round || game.calls.some((number) => !before.calls.includes(number));
  if (hasNewBall || !holds(interruption, before, game)) interrupt(null);
  for (const prize of game.prizes) {
    const [was, { award, winners }] = [contest(before, game.round, prize), contest(game, game.round, prize)];
    const known = award ? (was.award?.serials ?? []) : was.wins.map(({ serial }) => serial);
    if (winners.some(({ serial }) => !known.includes(serial)))
      interrupt({ name: award?.among ? "lots" : "celebration", prize });
  }
}

/**
 * A prize that is reopened or loses its winners has nothing left to celebrate.
 * @param {Moment | null} moment
 * @param {Game} before
 * @param {Game} game
 */
function holds(moment, before, game) {
  if (game.awards.length < before.awards.length) return false;
  return !moment || !("prize" in moment) || contest(game, game.round, moment.prize).winners.length > 0;
}

/**
 * A page that opens in the middle of things shows a win that has had no ball since.
 * @param {Game} game
 * @returns {Moment | null}
 */
function onArrival(game) {
  const prize = prizeInPlay(game);
  if (!prize) return { name: "winners" };
  const lastBallAt = Date.parse(game.calledAt ?? "");
  const isRecent = contest(game, game.round, prize).claims.some(
    ({ checkedAt }) => Date.parse(checkedAt ?? "") >= lastBallAt,
  );
  return isRecent ? { name: "celebration", prize } : null;
}
