// A game as one device has it: what the server last said, and what was done here since. Pure.

import { callsIn } from "./game.js";
import { serialOf } from "./labels.js";
import { contest, isSameWin, podium } from "./podium.js";
import { startsWith } from "./prizes.js";

/** @typedef {import("./game.js").Game} Game */
/** @import {Cells, Prize} from "./prizes.js" */

/**
 * @typedef {{kind: "calls", from: number[], to: number[], caller: string}
 *   | {kind: "round", from: number[]}
 *   | {kind: "check", prize: Prize, label: string, cells: Cells}
 *   | {kind: "name", label: string, player: string}
 *   | {kind: "vet", label: string}
 *   | {kind: "award", prize: Prize, serials: number[], replaces: number[], among?: number[]}
 *   | {kind: "remove", prize: Prize, serial: number}} Action `from` and `replaces` are what its user saw.
 * @typedef {Action & {id: string, round: number, at: string, sentOn?: number, refusal?: string}} Step
 *   `sentOn` is the revision that it was sent against, perhaps with no reply.
 */

/**
 * @typedef {object} Ledger
 * @property {string} secret
 * @property {Game} known
 * @property {Step[]} pending What the server has yet to hear, in order.
 * @property {string[]} notices What was lost without this device's user choosing it, until they have read it.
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
 * @param {Game} game
 * @param {Step} step
 * @returns {Game}
 */
export function applied(game, step) {
  const { round, at } = step;
  const claims = game.claims.filter((claim) => claim.round === round);
  const awards = game.awards.filter((award) => award.round === round);
  switch (step.kind) {
    case "round":
      if (round < game.round) return game;
      return {
        ...game,
        round: round + 1,
        pastRounds: [...game.pastRounds, game.calls],
        calls: [],
        calledAt: null,
      };
    case "calls": {
      const { from, to, caller } = step;
      const calledAt = to.length > from.length ? at : null;
      const changes =
        round < game.round
          ? { pastRounds: game.pastRounds.map((calls, index) => (index === round - 1 ? to : calls)) }
          : { calls: to, calledAt, caller: { id: caller, heardAt: at } };
      return judged({ ...game, ...changes }, round, claims, awards);
    }
    case "check": {
      const serial = serialOf(step.label);
      const earlier = claims.find((each) => each.serial === serial);
      const claim = {
        player: null,
        ...earlier,
        round,
        prize: step.prize,
        serial,
        cells: step.cells,
        checkedAt: at,
      };
      return claims.some((each) => isSameWin(each, claim))
        ? game
        : judged(game, round, [...claims, claim], awards);
    }
    case "name":
    case "vet": {
      const serial = serialOf(step.label);
      const naming = { ...(step.kind === "name" && { player: step.player || null }), unvetted: undefined };
      return judged(
        game,
        round,
        claims.map((each) => (each.serial === serial ? { ...each, ...naming } : each)),
        awards,
      );
    }
    case "remove":
      return judged(
        game,
        round,
        claims.filter((claim) => !isSameWin(claim, step)),
        awards,
      );
    case "award": {
      // Whoever was handed it on another device meanwhile has it too.
      const { prize, serials, replaces, among } = step;
      const unseen =
        contest(game, round, prize).award?.serials.filter((each) => !replaces.includes(each)) ?? [];
      const award = {
        round,
        prize,
        serials: [...serials, ...unseen],
        among: unseen.length ? undefined : among,
      };
      return judged(game, round, claims, [award, ...awards.filter((each) => each.prize !== prize)]);
    }
  }
}

/** @type {(game: Game, round: number, claims: Game["claims"], awards: Game["awards"]) => Game} */
function judged(game, round, claims, awards) {
  const fresh = podium(callsIn(game, round), claims, awards);
  /** @type {<T extends {round: number}>(all: T[], its: T[]) => T[]} */
  const swapped = (all, its) =>
    [...all.filter((each) => each.round !== round), ...its].sort((a, b) => a.round - b.round);
  return {
    ...game,
    claims: swapped(game.claims, fresh.claims),
    wins: swapped(game.wins, fresh.wins),
    awards: swapped(game.awards, fresh.awards),
  };
}
