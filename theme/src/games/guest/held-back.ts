// A phone hears of the round before the room sees it: a stream is late, and a draw's roulette takes a while.
// So it holds each change back, counting from when it heard of it.

import type { Schemas } from "../../shared/api";
import * as clock from "../../shared/clock";
import { LIMITS } from "../../shared/limits";
import { SPIN } from "../checking/roulette";
import type { Prize } from "../rules/game";

type Live = Schemas["LiveView"];
/** The part of /live that is held back. The rest, such as the door and voided tickets, is shown at once. */
type Play = Pick<
  Live,
  "round" | "calls" | "prizes" | "figure" | "prizeNames" | "awarded" | "winners" | "contests"
>;

export interface Feed {
  /** What the phone shows. */
  live: Live | null;
  /** What it has heard and not shown yet, oldest first. Each is due at `at`, plus the game's delay. */
  coming: { play: Play; at: number }[];
}

function playOf({ round, calls, prizes, figure, prizeNames, awarded, winners, contests }: Play): Play {
  return { round, calls, prizes, figure, prizeNames, awarded, winners, contests };
}

/** The round as the server last told it. */
export const newest = ({ live, coming }: Feed): Play | null => coming.at(-1)?.play ?? live;

export function hearing(feed: Feed, heard: Live, now: number): Feed {
  const shown = playOf(feed.live ?? atFirstSight(heard));
  const [last, play] = [playOf(newest(feed) ?? shown), playOf(heard)];
  const at = now + spinLeft(last, heard);
  const isNews = JSON.stringify(play) !== JSON.stringify(last);
  return released(
    { live: { ...heard, ...shown }, coming: isNews ? [...feed.coming, { play, at }] : feed.coming },
    now,
  );
}

/** The stream has yet to show a recent ball, and a newcomer can't tell how many more it lacks. */
function atFirstSight(heard: Live): Play {
  const isRecent = heard.calledAt && Number(clock.now()) - Date.parse(heard.calledAt) < 1000 * heard.delay;
  return heard.delay && isRecent ? beforeAnyBall(heard) : beforeDraws(heard);
}

export function beforeAnyBall<Round>(round: Round): Round {
  return { ...round, calls: [], awarded: [], winners: [], contests: [] };
}

/** Drawing lets the winner's name through, and a lone name would give the result away, so names go too. */
function beforeDraws({ drawnAgo, ...heard }: Live): Play {
  const tied = heard.winners.filter(({ prize }) => prize in drawnAgo);
  // A winner further down is listed only for having won the draw.
  const added = heard.prizes.flatMap((prize) =>
    tied.filter((each) => each.prize === prize).slice(LIMITS.winnersListed),
  );
  return {
    ...heard,
    awarded: heard.awarded.filter((prize) => !(prize in drawnAgo)),
    winners: heard.winners
      .filter((winner) => !added.includes(winner))
      .map((winner) => (tied.includes(winner) ? { ...winner, player: null, holds: false } : winner)),
    contests: heard.contests.map((contest) =>
      contest.prize in drawnAgo ? { ...contest, holders: 0, drawnAmong: 0, among: [] } : contest,
    ),
  };
}

/** How long the roulette of a draw that `before` lacks may still spin, in milliseconds. */
function spinLeft(before: Play, { round, awarded, drawnAgo, pollSeconds }: Live): number {
  const isNew = (prize: Prize) => round !== before.round || !before.awarded.includes(prize);
  const ages = awarded.filter(isNew).flatMap((prize) => drawnAgo[prize] ?? []);
  // A screen with no key starts its roulette when it polls, which may be a whole poll after the draw.
  return Math.max(0, ...ages.map((age) => SPIN + 1000 * (pollSeconds - age)));
}

/** When the next change is due, if one is held back. */
export const nextDue = ({ live, coming }: Feed) =>
  live && coming[0] ? coming[0].at + 1000 * live.delay : null;

/** Shows the changes that are due, in order. */
export function released({ live, coming }: Feed, now: number): Feed {
  const due = nextDue({ live, coming });
  if (!live || due === null || due > now) return { live, coming };
  return released({ live: { ...live, ...coming[0].play }, coming: coming.slice(1) }, now);
}

/** Calls `release` when the next change is due. For an effect, which calls the result to cancel it. */
export function whenDue(feed: Feed, release: (now: number) => void) {
  const due = nextDue(feed);
  if (due === null) return;
  const timer = setTimeout(() => release(Math.max(due, Date.now())), due - Date.now());
  return () => clearTimeout(timer);
}
