// Checking a card with no server, from the batches that the device holds.

import { readLabel, serialOf } from "./labels.js";
import { completedOn, missing, needed } from "./prizes.js";

/** @import {Game} from "./ledger.js" */
/** @import {Cells, Prize} from "./prizes.js" */

/** @typedef {{serial: number, label: string, cells: Cells}} PrintedCard */
/** @typedef {{first: number, last: number, cards: Map<number, PrintedCard>}} Pack A batch's cards by serial. */

/**
 * @typedef {PrintedCard & {missing: number[], completedOn: Partial<Record<Prize, number | null>>,
 *   won: boolean, newWins: Prize[]}} Verdict The same as the API's.
 */

/** @typedef {{error: string, message?: string}} Refusal The API's codes, or "not_held" where only it can tell. */

/**
 * @param {Game} game
 * @param {Pack[]} packs
 * @param {string} typed
 * @returns {Verdict | Refusal}
 */
export function judge(game, packs, typed) {
  const label = readLabel(typed);
  if (!label) return { error: "bad_label" };
  const serial = serialOf(label);
  const pack = packs.find(({ first, last }) => first <= serial && serial <= last);
  if (!pack) return { error: "not_held" };
  const card = pack.cards.get(serial);
  if (card?.label !== label) return { error: "forged_label" };
  const completed = completedOn(card.cells, game.calls, game.prizes);
  const earned = game.prizes.filter((prize) => completed[prize]);
  const awarded = game.wins.filter((win) => win.round === game.round && win.serial === serial);
  return {
    ...card,
    missing: missing(card.cells, game.calls),
    completedOn: completed,
    won: earned.length > 0,
    newWins: earned.filter((prize) => !awarded.some((win) => win.prize === prize)),
  };
}

/**
 * How many of the cards that were handed out need one more square, for each prize that nobody has won yet.
 * @param {Game} game
 * @param {Pack[]} packs
 * @returns {[Prize, number][]}
 */
export function oneAway({ prizes, calls, handedOut, wins, round }, packs) {
  const called = new Set(calls);
  const inPlay = packs
    .flatMap((pack) => [...pack.cards.values()])
    .filter(({ serial }) => handedOut?.some(([first, last]) => first <= serial && serial <= last) ?? true);
  return prizes
    .filter((prize) => !wins.some((win) => win.round === round && win.prize === prize))
    .map((prize) => [prize, inPlay.filter(({ cells }) => needed(cells, called, prize).length === 1).length]);
}
