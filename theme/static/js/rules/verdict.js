// Checking a card with no server, from the batches and tickets that the device holds.

import { readLabel, serialOf } from "./labels.js";
import { contest, isSameWin } from "./podium.js";
import { completedOn, lacking, missing } from "./prizes.js";
import { sizeOf } from "./shapes.js";

/** @import {Game} from "./game.js" */
/** @import {Ticket} from "./guest.js" */
/** @import {Cells, Prize} from "./prizes.js" */

/** @typedef {{serial: number, label: string, cells: Cells}} PrintedCard */
/** @typedef {{first: number, last: number, cards: Map<number, PrintedCard>}} Pack A batch's cards by serial. */

/**
 * @typedef {PrintedCard & {missing: number[], completedOn: Partial<Record<Prize, number | null>>, won: boolean,
 *   newWins: Prize[], round: number, callsKnown: number, awarded: Prize[]}} Verdict The same as the API's.
 */

/** @typedef {{error: string}} Refusal The API's codes, or "not_held" where only it can tell. */

/**
 * @param {Game} game
 * @param {Pack[]} packs
 * @param {string} typed
 * @param {Prize} [shouted] Without it, every prize is judged.
 * @param {Map<number, Ticket>} [tickets]
 * @returns {Verdict | Refusal}
 */
export function judge(game, packs, typed, shouted, tickets = new Map()) {
  const label = readLabel(typed);
  if (!label) return { error: "bad_label" };
  const serial = serialOf(label);
  const pack = packs.find(({ first, last }) => first <= serial && serial <= last);
  const ticket = tickets.get(serial);
  if (!pack && !ticket) return { error: "not_held" };
  const card = ticket ?? pack?.cards.get(serial);
  if (card?.label !== label) return { error: "forged_label" };
  const { round, calls, prizes, wins } = game;
  if (ticket && ticket.fromRound > round) return { error: "not_in_round" };
  const completed = completedOn(card.cells, calls, prizes);
  const earned = prizes.filter((prize) => completed[prize] && prize === (shouted ?? prize));
  return {
    serial,
    label,
    cells: card.cells,
    missing: missing(card.cells, calls),
    completedOn: completed,
    won: earned.length > 0,
    newWins: earned.filter((prize) => !wins.some((win) => isSameWin(win, { round, prize, serial }))),
    round,
    callsKnown: calls.length,
    awarded: prizes.filter((prize) => contest(game, round, prize).award?.serials.includes(serial) === false),
  };
}

/**
 * How many of the cards in play, on paper and on phones, need one more square for a prize.
 * @param {Game} game
 * @param {Pack[]} packs
 * @param {Prize} prize
 * @param {Map<number, Ticket>} [tickets]
 */
export function oneAway({ round, calls, handedOut }, packs, prize, tickets = new Map()) {
  const called = new Set(calls);
  return packs
    .flatMap((pack) => [...pack.cards.values()])
    .filter(({ serial }) => handedOut?.some(([first, last]) => first <= serial && serial <= last) ?? true)
    .concat([...tickets.values()].filter(({ fromRound }) => fromRound <= round))
    .filter(({ cells }) => sizeOf(lacking(cells, called, prize)) === 1).length;
}
