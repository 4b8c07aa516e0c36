// The round as a /p page shows it, from /live or from the whole game.

import type { Schemas } from "../../shared/api";
import { LIMITS } from "../../shared/limits";
import type { PrintedCard, Prize } from "../rules/game";
import { completingCall, startsWith } from "../rules/prizes";

export type Details = Schemas["GameView"];
/** A guest's card also says from which round it plays, and the round's revision when it was taken. */
export type FollowedCard = PrintedCard & { fromRound: number; revision: number | null; isPaper: boolean };
export type Round = Pick<
  Schemas["LiveView"],
  "round" | "calls" | "prizes" | "figure" | "awarded" | "prizeNames" | "contests" | "restartedAt"
> & {
  winners: Omit<Schemas["LiveWinner"], "cells">[];
};

/** Unlike /live, it lists every winner. */
export function roundIn({ round, calls, prizes, figure, wins, awards, prizeNames }: Details): Round {
  const handed = awards.filter((award) => award.round === round);
  const holds = (prize: Prize, serial: number) =>
    handed.some((award) => award.prize === prize && award.serials.includes(serial));
  return {
    ...{ round, calls, prizes, figure, restartedAt: 0 },
    contests: prizes.map((prize) => {
      const { serials = [], among = [] } = handed.find((award) => award.prize === prize) ?? {};
      const count = wins.filter((win) => win.round === round && win.prize === prize).length;
      return { prize, wins: count, holders: serials.length, drawnAmong: among.length, among };
    }),
    awarded: handed.map((award) => award.prize),
    winners: wins
      .filter((win) => win.round === round)
      .map((win) => ({ ...win, holds: holds(win.prize, win.serial) })),
    prizeNames: {
      ...prizeNames,
      ...Object.fromEntries(handed.map(({ prize, name }) => [prize, name ?? ""])),
    },
  };
}

/** A latecomer plays after all if the balls that came out before them are undone. */
export const isInRound = ({ fromRound, revision }: FollowedCard, { round, restartedAt }: Round) =>
  fromRound <= round || (revision !== null && revision < restartedAt);

export const winnersOf = (round: Round, prize: Prize) => round.winners.filter((each) => each.prize === prize);

export const winOf = (card: PrintedCard, round: Round, prize: Prize) =>
  winnersOf(round, prize).find((each) => each.serial === card.serial);

/** The prizes that the card has made, but for which /live lists as many other winners as it can. */
const crowdedOut = (card: PrintedCard, live: Round) =>
  live.prizes.filter(
    (prize) =>
      winnersOf(live, prize).length >= LIMITS.winnersListed &&
      !winOf(card, live, prize) &&
      completingCall(card.cells, live.calls, prize, live.figure),
  );

export const mayBeUnlisted = (card: PrintedCard, live: Round) => crowdedOut(card, live).length > 0;

/** Adds the card's wins that /live has no room for, if `whole` was read earlier in the same run of calls. */
export function withUnlisted(card: PrintedCard, live: Round, whole: Round): Round {
  if (whole.round !== live.round || !startsWith(live.calls, whole.calls)) return live;
  const unlisted = crowdedOut(card, live).flatMap((prize) => winOf(card, whole, prize) ?? []);
  return { ...live, winners: [...live.winners, ...unlisted] };
}
