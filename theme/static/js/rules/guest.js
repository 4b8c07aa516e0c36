// A guest's evening, as their phone knows it.

import { needed } from "./prizes.js";

/** @import {Game} from "./game.js" */
/** @import {Cells, Prize} from "./prizes.js" */

/**
 * @typedef {object} Live The current round, as every phone follows it.
 * @property {number} round
 * @property {number} revision
 * @property {number[]} calls
 * @property {Prize[]} prizes
 * @property {Prize[]} awarded
 * @property {{prize: Prize, serial: number, player: string | null}[]} winners
 * @property {boolean} phonesOpen
 */

/** @typedef {{serial: number, label: string, cells: Cells, name: string | null, fromRound: number}} Ticket */

/**
 * @typedef {object} Outcome What came of the last shout.
 * @property {Prize} prize
 * @property {"true" | "late" | "false" | "removed" | "unanswered" | "refused"} kind
 * @property {number} callsKnown
 * @property {number[]} [lacking] The fewest numbers that would have made it true.
 * @property {string} [message] Why it was refused.
 */

/**
 * @typedef {object} Visit
 * @property {Pick<Game, "title" | "situations" | "prizeNames" | "sponsor"> | null} game
 * @property {Live | null} live
 * @property {{name: string, requestId: string} | null} asking A request for a ticket that has had no answer.
 * @property {(Ticket & {secret: string}) | null} ticket
 * @property {"void" | "gone" | null} ended The ticket is void, or the game has gone.
 * @property {number[]} dabs The numbers that the guest has dabbed in this round.
 * @property {boolean} isAutomatic
 * @property {{prize: Prize, at: number}[]} won In this round.
 * @property {Outcome | null} outcome
 * @property {{id: string, secret: string}[]} diplomas
 * @property {number} diplomaDueSince When a bingo was won that has no diploma yet, or 0.
 */

const WINNERS_LISTED = 10;
// The round that a phone follows may be a second old, and slow to arrive: older than a shout's answer.
const LAG = 5000;

/** @param {Visit} visit */
export const isPlaying = ({ ticket, live }) => Boolean(ticket && live && ticket.fromRound <= live.round);

/** @param {Visit} visit */
export const marksOf = (visit) =>
  new Set([...visit.dabs, ...(visit.isAutomatic && isPlaying(visit) ? (visit.live?.calls ?? []) : [])]);

/**
 * What the guest can still shout, the prize in play first.
 * @param {Visit} visit
 */
export const prizesLeft = ({ live, won }) =>
  (live?.prizes ?? []).filter(
    (prize) => !live?.awarded.includes(prize) && !won.some((win) => win.prize === prize),
  );

/**
 * @param {Visit} visit
 * @param {Outcome} outcome
 * @param {number} now
 * @returns {Partial<Visit>}
 */
export function withOutcome({ won, diplomaDueSince }, outcome, now) {
  const { prize, kind } = outcome;
  if (!["true", "late"].includes(kind) || won.some((win) => win.prize === prize)) return { outcome };
  return {
    outcome,
    won: [...won, { prize, at: now }],
    diplomaDueSince: prize === "bingo" ? now : diplomaDueSince,
  };
}

/**
 * The visit after hearing how the round stands.
 * @param {Visit} before
 * @param {Live} live
 * @param {number} now
 * @returns {Visit}
 */
export function following(before, live, now) {
  // With no signal, a guest may have started the new round by ear.
  const anew = { dabs: before.dabs.filter((number) => live.calls.includes(number)), won: [], outcome: null };
  /** @type {Visit} */
  let visit = { ...before, ...(live.round === before.live?.round ? {} : anew), live };
  const { ticket, outcome } = visit;
  if (!ticket) return visit;

  const listed = live.winners.filter(({ serial }) => serial === ticket.serial).map(({ prize }) => prize);
  /** @param {Prize} prize */
  const mayBeUnlisted = (prize) =>
    live.winners.filter((each) => each.prize === prize).length >= WINNERS_LISTED &&
    !needed(ticket.cells, new Set(live.calls), prize).length;
  const won = visit.won.filter(
    ({ prize, at }) => listed.includes(prize) || now - at < LAG || mayBeUnlisted(prize),
  );
  const isWithdrawn = won.length < visit.won.length;
  const isOld = outcome && live.calls.length > outcome.callsKnown;
  visit = { ...visit, won, outcome: isWithdrawn || isOld ? null : outcome };

  // The organiser checked the label, or the answer to a shout was lost.
  for (const prize of listed.filter((each) => !won.some((win) => win.prize === each))) {
    visit = { ...visit, ...withOutcome(visit, { prize, kind: "true", callsKnown: live.calls.length }, now) };
  }
  return visit;
}
