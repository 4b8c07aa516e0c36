// What a device must tell the server, round by round: calls, then checks. And when a person must choose. Pure.

import { roundsOf } from "./ledger.js";
import { sharedStart } from "./prizes.js";

/** @import {Check, Ledger, Plan} from "./ledger.js" */

/**
 * @typedef {{kind: "calls", round: number, calls: number[]}
 *   | {kind: "check", check: Check, upTo: number}
 *   | {kind: "round"}} Errand
 */

/** @typedef {{round: number, mine: number[], theirs: number[], obstacle: string | null}} Clash */

/** @type {(list: number[], start: number[]) => boolean} */
const startsWith = (list, start) => sharedStart(start, list) === start.length;
/** @type {(a: number[], b: number[]) => boolean} */
const same = (a, b) => a.length === b.length && startsWith(a, b);
/** @type {(ledger: Ledger, round: number) => number[]} */
const theirsIn = ({ known }, round) => roundsOf(known)[round - 1] ?? [];

/**
 * How the plan's first round stands against the server's.
 * @param {Ledger} ledger
 * @param {Plan} plan
 * @returns {"agreed" | "ahead" | "clash"}
 */
function compare(ledger, { round, rounds: [mine, ...later], bases, refused }) {
  const theirs = theirsIn(ledger, round);
  const finished = ledger.known.round > round;
  if (same(mine, theirs)) return "agreed";
  const onlyAdded = startsWith(mine, bases[0]) && startsWith(theirs, bases[0]);
  if (bases.some((base) => same(base, theirs)) || (onlyAdded && startsWith(mine, theirs)))
    return finished || refused ? "clash" : "ahead";
  const addsNothing = bases.every((base) => same(base, mine)) || (onlyAdded && startsWith(theirs, mine));
  // Ending a round that another device is still calling is a disagreement too.
  return addsNothing && (finished || !later.length) ? "agreed" : "clash";
}

/**
 * Without the rounds that the server already has. Only for a `known` that is fresh.
 * @param {Ledger} ledger
 * @returns {Ledger}
 */
export function settled(ledger) {
  const { known, plan } = ledger;
  if (!plan || compare(ledger, plan) !== "agreed") return ledger;
  const later = plan.rounds.slice(1);
  if (!later.length) return { ...ledger, plan: null };
  if (known.round === plan.round) return ledger;
  return settled({ ...ledger, plan: { round: plan.round + 1, bases: [[]], rounds: later } });
}

/**
 * @param {Ledger} ledger A settled one.
 * @returns {Errand | null}
 */
export function nextErrand(ledger) {
  const { plan, checks } = ledger;
  const state = plan && compare(ledger, plan);
  const agreedUpTo = plan ? plan.round - (state === "agreed" ? 0 : 1) : Infinity;
  const check = checks.find(({ round }) => round <= agreedUpTo);
  if (check) return { kind: "check", check, upTo: sharedStart(check.calls, theirsIn(ledger, check.round)) };
  if (plan && state === "ahead") return { kind: "calls", round: plan.round, calls: plan.rounds[0] };
  return state === "agreed" ? { kind: "round" } : null;
}

/**
 * @param {Ledger} ledger
 * @returns {Clash | null}
 */
export function clashIn(ledger) {
  const { known, plan } = ledger;
  if (!plan || compare(ledger, plan) !== "clash") return null;
  const obstacle = known.round > plan.round ? "Otro dispositivo ya ha cerrado esa ronda." : plan.refused;
  const theirs = theirsIn(ledger, plan.round);
  return { round: plan.round, mine: plan.rounds[0], theirs, obstacle: obstacle ?? null };
}

/**
 * @param {Ledger} ledger
 * @returns {Ledger}
 */
export function takeTheirs(ledger) {
  if (!ledger.plan) return ledger;
  const { round, rounds } = ledger.plan;
  const theirs = theirsIn(ledger, round);
  return { ...ledger, plan: { round, bases: [theirs], rounds: [theirs, ...rounds.slice(1)] } };
}

/**
 * Where the server's calls can no longer change, this device's go on as a new round, and both are kept.
 * @param {Ledger} ledger
 * @returns {Ledger}
 */
export function keepMine(ledger) {
  const { known, plan } = ledger;
  const clash = clashIn(ledger);
  if (!plan || !clash) return ledger;
  if (!clash.obstacle) return { ...ledger, plan: { ...plan, bases: [clash.theirs] } };
  const shift = known.round + 1 - plan.round;
  return {
    ...ledger,
    plan: { round: known.round, bases: [known.calls], rounds: [known.calls, ...plan.rounds] },
    checks: ledger.checks.map((each) =>
      each.round < plan.round ? each : { ...each, round: each.round + shift },
    ),
  };
}
