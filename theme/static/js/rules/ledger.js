// A game as one device has it: what the server last said, and what was done here since. Pure.

import { callsIn } from "./game.js";
import { serialOf } from "./labels.js";
import { contest, isSameWin, podium } from "./podium.js";
import { startsWith } from "./prizes.js";

/** @import {Game} from "./game.js" */
/** @import {Cells, Prize} from "./prizes.js" */

/**
 * @typedef {{kind: "calls", from: number[], to: number[], caller: string}
 *   | {kind: "round", from: number[]}
 *   | {kind: "check", prize: Prize, label: string, cells: Cells}
 *   | {kind: "name", label: string, player?: string}
 *   | {kind: "award", prize: Prize, serials: number[], replaces: number[], among?: number[], name?: string}
 *   | {kind: "remove", prize: Prize, serial: number}} Action `from` and `replaces` are what its user saw.
 *   A "name" with no `player` lets through the one that a guest typed.
 * @typedef {Action & {id: string, round: number, at: string, sentOn?: number, refusal?: string}} Step
 *   `sentOn` is the revision that it was sent against, perhaps with no reply.
 */

/**
 * @typedef {object} Ledger
 * @property {string} secret
 * @property {Game} known
 * @property {Step[]} pending What the server has yet to hear, in order.
 * @property {import("./losses.js").Notice[]} notices What was lost without this device's user choosing it, until they have read it.
 * @property {string} [relieved] The `heardAt` of the caller from whom its user chose to take over.
 * @property {boolean} [keySaved]
 * @property {string} [printOptions] The query of its print links.
 * @property {number} [room] How many people the organiser expects.
 * @property {{from: string, text: string}} [listDraft] An edit of the list that hasn't been saved.
 * @property {{count: number, requestId: string, printed?: number}} [order] A batch that was asked for and hasn't come.
 */

/** @param {Ledger} ledger */
export const isBehind = ({ pending }) => pending.length > 0;

/**
 * The game as the server will have it once it has heard everything.
 * @param {Ledger} ledger
 */
export const played = ({ known, pending }) => pending.reduce(applied, known);

/**
 * Balls that haven't left the device travel together, and one that is undone meanwhile never does.
 * @param {Ledger} ledger
 * @param {Step} step
 * @returns {Ledger}
 */
export function withStep(ledger, step) {
  const last = ledger.pending.at(-1);
  const isOpen = last?.kind === "calls" && last.round === step.round && last.sentOn === undefined;
  if (!(isOpen && step.kind === "calls" && startsWith(last.to, last.from) && startsWith(step.to, last.from)))
    return { ...ledger, pending: [...ledger.pending, step] };
  const both = step.to.length > last.from.length ? [{ ...step, from: last.from }] : [];
  return { ...ledger, pending: [...ledger.pending.slice(0, -1), ...both] };
}

/**
 * A step changes some facts, and the podium says what its round's claims and awards are then worth.
 * A device stays in the round of its unsent balls, whatever others have started since.
 * @param {Game} before
 * @param {Step} step
 * @returns {Game}
 */
export function applied(before, step) {
  const game = { ...before, ...changedBy(step, before) };
  /** @type {<T extends {round: number}>(all: T[], first: number, last?: number) => T[]} */
  const within = (all, first, last = first) => all.filter(({ round }) => first <= round && round <= last);
  const { round } = step;
  const fresh = podium(callsIn(game, round), within(game.claims, round), within(game.awards, round));
  /** @type {<T extends {round: number}>(all: T[], its: T[]) => T[]} */
  const swap = (all, its) => [...within(all, 1, round - 1), ...its, ...within(all, round + 1, game.round)];
  return {
    ...game,
    claims: swap(game.claims, fresh.claims),
    wins: swap(game.wins, fresh.wins),
    awards: swap(game.awards, fresh.awards),
  };
}

/** @type {(step: Step, game: Game) => Partial<Game>} */
function changedBy(step, game) {
  const [{ round, at }, { claims }] = [step, game];
  const serial = "label" in step ? serialOf(step.label) : 0;
  /** @param {Game["claims"][number]} claim */
  const isOfCard = (claim) => claim.round === round && claim.serial === serial;
  switch (step.kind) {
    case "round":
      if (round < game.round) return {};
      return { round: round + 1, pastRounds: [...game.pastRounds, game.calls], calls: [], calledAt: null };
    case "calls": {
      const calledAt = step.to.length > step.from.length ? at : null;
      const caller = { id: step.caller, heardAt: at };
      return { round, pastRounds: game.pastRounds.slice(0, round - 1), calls: step.to, calledAt, caller };
    }
    case "check": {
      const claim = { round, prize: step.prize, serial, cells: step.cells, checkedAt: at };
      if (claims.some((each) => isSameWin(each, claim))) return {};
      return { claims: [...claims, { player: null, ...claims.find(isOfCard), ...claim }] };
    }
    case "name": {
      const naming = { ...("player" in step && { player: step.player || null }), unvetted: undefined };
      return { claims: claims.map((claim) => (isOfCard(claim) ? { ...claim, ...naming } : claim)) };
    }
    case "remove":
      return { claims: claims.filter((claim) => !isSameWin(claim, step)) };
    case "award": {
      // Whoever was handed it on another device meanwhile has it too.
      const { prize, serials, replaces, name } = step;
      const held = contest(game, round, prize).award;
      const unseen = held?.serials.filter((each) => !replaces.includes(each)) ?? [];
      const among = unseen.length ? undefined : step.among;
      const award = { round, prize, serials: [...serials, ...unseen], among, name };
      return { awards: [award, ...game.awards.filter((each) => each !== held)] };
    }
  }
}
