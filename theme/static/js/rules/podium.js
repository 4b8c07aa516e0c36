// Who has won what in a round. bingo/rules/podium.py is the server's twin.
// A claim is a fact: this card was checked for this prize. What it is worth follows from the calls.

import { completedOn, PRIZES } from "./prizes.js";

/** @import {Cells, Prize} from "./prizes.js" */

/** @typedef {{round: number, prize: Prize, serial: number, cells: Cells, player: string | null, checkedAt: string | null, unvetted?: boolean}} Claim */
/** @typedef {{round: number, prize: Prize, serial: number, call: number, place: number, player: string | null}} Win */
/** @typedef {{round: number, prize: Prize, serials: number[], among?: number[], name?: string}} Award `among` drew lots. */
/** @typedef {{claims: Claim[], wins: Win[], awards: Award[]}} Podium */

/**
 * By prize, best first. Ties share a place: 1, 1, 3. A claim whose card is not complete is left out, and has no
 * part in an award.
 * @param {number[]} calls
 * @param {Claim[]} claims
 * @param {Award[]} awards
 */
export function podium(calls, claims, awards) {
  /** @type {Podium} */
  const found = { claims: [], wins: [], awards: [] };
  for (const prize of PRIZES) {
    const complete = claims
      .filter((claim) => claim.prize === prize)
      .map((claim) => ({ claim, call: completedOn(claim.cells, calls, [prize])[prize] ?? 0 }))
      .filter(({ call }) => call)
      .sort((a, b) => a.call - b.call || a.claim.serial - b.claim.serial);
    let place = 1;
    for (const [index, { claim, call }] of complete.entries()) {
      if (call !== complete[place - 1].call) place = index + 1;
      found.claims.push(claim);
      found.wins.push({ round: claim.round, prize, serial: claim.serial, call, place, player: claim.player });
    }
    const award = awards.find((each) => each.prize === prize);
    const serials = complete.map(({ claim }) => claim.serial).filter((each) => award?.serials.includes(each));
    if (award && serials.length) found.awards.push({ ...award, serials: serials.sort((a, b) => a - b) });
  }
  return found;
}

/**
 * How one prize of one round stands. Its `winners` are those who were handed it, or else those in first place.
 * @param {Podium} game
 * @param {number} round
 * @param {Prize} prize
 */
export function contest(game, round, prize) {
  /** @param {{round: number, prize: Prize}} each */
  const isIt = (each) => each.round === round && each.prize === prize;
  const [wins, award] = [game.wins.filter(isIt), game.awards.find(isIt)];
  const winners = wins.filter(({ serial, place }) => (award ? award.serials.includes(serial) : place === 1));
  return { round, prize, wins, award, winners, claims: game.claims.filter(isIt) };
}

/** @typedef {ReturnType<typeof contest>} Contest */

/**
 * The first that hasn't been handed over.
 * @param {{round: number, prizes: Prize[], awards: Award[]}} game
 */
export const prizeInPlay = ({ round, prizes, awards }) =>
  prizes.find((prize) => !awards.some((award) => award.round === round && award.prize === prize));

/** @type {(one: Win | Claim, other: {round: number, prize: Prize, serial: number}) => boolean} */
export const isSameWin = (one, other) =>
  one.round === other.round && one.prize === other.prize && one.serial === other.serial;

/**
 * @param {Win} win
 * @param {Win[]} wins Those of its prize and round.
 */
export const isTied = (win, wins) => wins.some((other) => other !== win && other.call === win.call);
