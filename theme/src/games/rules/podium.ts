// Who has won what in a round. The server has the same rules in Python.

import { PRIZES } from "../../shared/prizes";
import type { Award, Claim, Game, Prize, Win } from "./game";
import { completingCall } from "./prizes";

export type Podium = Pick<Game, "claims" | "wins" | "awards">;
export type WinKey = Pick<Win, "round" | "prize" | "serial">;

/** How one prize of one round stands. */
export interface Contest {
  round: number;
  prize: Prize;
  claims: Claim[];
  wins: Win[];
  award: Award | undefined;
  /** Those who were handed the prize or, until then, those in first place. */
  winners: Win[];
}

/**
 * Ranks a round's claims, by prize and best first. Ties share a place: 1, 1, 3.
 * A claim whose card isn't complete is dropped, from its award too.
 */
export function podium(calls: number[], claims: Claim[], awards: Award[]): Podium {
  const found: Podium = { claims: [], wins: [], awards: [] };
  for (const prize of PRIZES) {
    const complete = claims
      .filter((claim) => claim.prize === prize)
      .map((claim) => ({ claim, call: completingCall(claim.cells, calls, prize, claim.figure) ?? 0 }))
      .filter(({ call }) => call)
      .sort((a, b) => a.call - b.call || a.claim.serial - b.claim.serial);
    let place = 1;
    for (const [index, { claim, call }] of complete.entries()) {
      if (call !== complete[index - 1]?.call) place = index + 1;
      found.claims.push(claim);
      found.wins.push({ round: claim.round, prize, serial: claim.serial, call, place, player: claim.player });
    }
    const award = awards.find((each) => each.prize === prize);
    const serials = complete.map(({ claim }) => claim.serial).filter((each) => award?.serials.includes(each));
    if (award && serials.length) found.awards.push({ ...award, serials: serials.sort((a, b) => a - b) });
  }
  return found;
}

export function contest(game: Podium, round: number, prize: Prize): Contest {
  const isIt = (each: { round: number; prize: Prize }) => each.round === round && each.prize === prize;
  const [wins, award] = [game.wins.filter(isIt), game.awards.find(isIt)];
  const winners = wins.filter(({ serial, place }) => (award ? award.serials.includes(serial) : place === 1));
  return { round, prize, wins, award, winners, claims: game.claims.filter(isIt) };
}

/** The first prize that hasn't been handed over. */
export const prizeInPlay = ({ round, prizes, awards }: Pick<Game, "round" | "prizes" | "awards">) =>
  prizes.find((prize) => !awards.some((award) => award.round === round && award.prize === prize));

export const isSameWin = (one: WinKey, other: WinKey): boolean =>
  one.round === other.round && one.prize === other.prize && one.serial === other.serial;

/** `wins` are those of the same prize and round. */
export const isTied = (win: Win, wins: Win[]): boolean =>
  wins.some((other) => other.serial !== win.serial && other.call === win.call);

export const serialsOf = (wins: Win[]): number[] => wins.map(({ serial }) => serial);

/** The diploma that a card has for a round's bingo. */
export const diplomaOf = ({ diplomas }: Game, { round, serial }: Pick<Win, "round" | "serial">) =>
  diplomas.find((each) => each.round === round && each.serial === serial);
