// A game as one device has it: what the server last said, and what was done here since. Pure.

import { serialOf } from "./labels.js";
import { completedOn, placed, sharedStart } from "./prizes.js";

/** @import {Cells, Prize, Win} from "./prizes.js" */

/**
 * @typedef {object} Game As the API gives it to the organiser.
 * @property {string} id
 * @property {string} title
 * @property {import("./shapes.js").ShapeName} shape
 * @property {{number: number, text: string}[]} situations
 * @property {Prize[]} prizes
 * @property {number} printed
 * @property {number} bears
 * @property {string} [printOptions] The query of its print links.
 * @property {number} round
 * @property {number[]} calls
 * @property {number[][]} pastRounds
 * @property {number} revision
 * @property {[number, number][] | null} handedOut
 * @property {string} expiresAt
 * @property {Win[]} wins
 * @property {string[]} batches
 * @property {{round: number, serial: number, call: number, cardId: string}[]} diplomas
 */

/**
 * @typedef {object} Plan Calls and rounds that the server has yet to hear.
 * @property {number} round The first round that may differ from the server's.
 * @property {number[][]} rounds This device's calls for that round and for each one after.
 * @property {number[][]} bases The server's calls that it began from, then each list sent with no reply.
 * @property {string} [refused] Why the server won't take that round's calls.
 */

/** @typedef {{round: number, label: string, cells: Cells, calls: number[], prizes: Prize[]}} Check A win to send. */

/**
 * @typedef {object} Ledger
 * @property {string} secret
 * @property {Game} known
 * @property {Plan | null} plan
 * @property {Check[]} checks
 * @property {boolean} [keySaved]
 * @property {string} [printOptions] The query of its print links.
 * @property {number} [room] How many people the organiser expects.
 * @property {{from: string, text: string}} [listDraft] An edit of the list that hasn't been saved.
 * @property {{count: number, requestId: string, printed?: number}} [order] A batch that was asked for and hasn't come.
 */

/**
 * With defaults for what an earlier release didn't store.
 * @param {Ledger} ledger
 * @returns {Ledger}
 */
export const upgraded = (ledger) => ({
  ...ledger,
  known: { ...ledger.known, shape: ledger.known.shape ?? "3x4" },
});

/** @param {Game} game */
export const roundsOf = (game) => [...game.pastRounds, game.calls];

/** @param {Ledger} ledger */
export const isBehind = ({ plan, checks }) => plan !== null || checks.length > 0;

/**
 * The game as the server will have it once it has heard everything.
 * @param {Ledger} ledger
 * @returns {Game}
 */
export function played({ known, plan, checks }) {
  const theirs = roundsOf(known);
  const rounds = plan ? [...theirs.slice(0, plan.round - 1), ...plan.rounds] : theirs;
  /** @type {(round: number, calls: number[]) => number} */
  const standing = (round, calls) => sharedStart(calls, rounds[round - 1] ?? []);

  /** @type {Map<string, Omit<Win, "place">>} */
  const wins = new Map();
  for (const win of known.wins) {
    if (win.call <= standing(win.round, theirs[win.round - 1]))
      wins.set(`${win.round} ${win.prize} ${win.serial}`, win);
  }
  for (const { round, label, cells, calls, prizes } of checks) {
    const serial = serialOf(label);
    const completed = completedOn(cells, calls.slice(0, standing(round, calls)), prizes);
    for (const prize of prizes) {
      const call = completed[prize];
      if (call) wins.set(`${round} ${prize} ${serial}`, { round, prize, serial, call });
    }
  }
  const [pastRounds, calls] = [rounds.slice(0, -1), rounds[rounds.length - 1]];
  return { ...known, round: rounds.length, calls, pastRounds, wins: placed([...wins.values()]) };
}

/**
 * @param {Ledger} ledger
 * @param {number[]} calls The whole list for the round being played.
 * @returns {Ledger}
 */
export function withCalls(ledger, calls) {
  const { round, bases, rounds } = planOf(ledger);
  const current = round + rounds.length - 1;
  // A win that is taken back stays so, even if the same number comes out again.
  const checks = ledger.checks
    .map((check) =>
      check.round === current ? { ...check, calls: calls.slice(0, sharedStart(check.calls, calls)) } : check,
    )
    .filter((check) => Object.values(completedOn(check.cells, check.calls, check.prizes)).some(Boolean));
  return { ...ledger, checks, plan: { round, bases, rounds: [...rounds.slice(0, -1), calls] } };
}

/**
 * @param {Ledger} ledger
 * @returns {Ledger}
 */
export function withNewRound(ledger) {
  const plan = planOf(ledger);
  return { ...ledger, plan: { ...plan, rounds: [...plan.rounds, []] } };
}

/**
 * @param {Ledger} ledger
 * @param {Check} check
 * @returns {Ledger}
 */
export const withCheck = (ledger, check) => ({ ...ledger, checks: [...ledger.checks, check] });

/**
 * Changing an early call withdraws every later win. A card that never needed that call has its check repeated.
 * @param {Win} win
 * @param {{label: string, cells: Cells} | undefined} card
 * @param {number[]} calls As they will be.
 * @returns {Check | null} Null if the prize is lost.
 */
export function checkAgain({ round, prize }, card, calls) {
  const call = card && completedOn(card.cells, calls, [prize])[prize];
  return call
    ? { round, label: card.label, cells: card.cells, calls: calls.slice(0, call), prizes: [prize] }
    : null;
}

/**
 * @param {Ledger} ledger
 * @returns {Plan}
 */
const planOf = ({ known, plan }) =>
  plan ?? { round: known.round, bases: [known.calls], rounds: [known.calls] };
