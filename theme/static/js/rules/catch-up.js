// What a device must tell the server next, and when a person must choose between two lists of calls. Pure.

import { callsIn } from "./game.js";
import { serialOf } from "./labels.js";
import { applied, played } from "./ledger.js";
import { lostWins } from "./losses.js";
import { contest } from "./podium.js";
import { startsWith } from "./prizes.js";

/** @import {Ledger, Step} from "./ledger.js" */

/** @typedef {[method: string, tail: string, body?: object]} Request */
/** @typedef {{step: Step, mine: number[], theirs: number[], obstacle?: string}} Conflict */

/** @type {(a: number[], b: number[]) => boolean} */
const same = (a, b) => a.join() === b.join();

/**
 * What the first pending step asks of the server, as that was last heard.
 * @param {Ledger} ledger
 * @returns {Request | "done" | "conflict"}
 */
export function nextRequest(ledger) {
  const [known, step] = [ledger.known, ledger.pending[0]];
  const [{ round }, { revision }] = [step, known];
  const [theirs, isFinished] = [callsIn(known, round), round < known.round];
  switch (step.kind) {
    case "calls": {
      // A finished round can't take a ball back, so it is told only how the list ended.
      const [from, calls] = [step.from, isFinished ? callsIn(played(ledger), round) : step.to];
      const adds = startsWith(calls, from);
      if (same(theirs, step.to) || same(theirs, calls) || (adds && startsWith(theirs, calls))) return "done";
      const fits = adds
        ? startsWith(theirs, from) && startsWith(calls, theirs)
        : same(theirs, from) && !isFinished;
      const mayHaveBeenUndone = !isFinished && (step.sentOn ?? revision) !== revision;
      if (!fits || mayHaveBeenUndone || step.refusal) return "conflict";
      return ["PUT", "/calls", { round, calls, revision, caller: step.caller, late: isFinished }];
    }
    case "round":
      if (isFinished) return "done";
      return same(theirs, step.from) && !step.refusal ? ["POST", "/rounds", { revision }] : "conflict";
    case "check":
      return ["POST", "/check", { round, label: step.label, prize: step.prize, requestId: step.id }];
    case "name":
      return ["POST", "/check", { round, label: step.label, player: step.player, vetted: true, upTo: 0 }];
    case "remove":
      return ["DELETE", `/wins/${round}/${step.prize}/${step.serial}`];
    case "award": {
      const { award, wins } = contest(applied(known, step), round, step.prize);
      const [serials, replaces] = [award, contest(known, round, step.prize).award].map(
        (each) => each?.serials ?? [],
      );
      const among = award?.among?.filter((serial) => wins.some((win) => win.serial === serial));
      return ["PUT", `/awards/${step.prize}`, { round, serials, replaces, among, name: step.name }];
    }
  }
}

/**
 * @param {Ledger} ledger
 * @returns {Conflict | null}
 */
export function conflictIn(ledger) {
  const [known, step] = [ledger.known, ledger.pending[0]];
  if (!step || nextRequest(ledger) !== "conflict") return null;
  const mine = step.kind === "round" ? step.from : callsIn(played(ledger), step.round);
  const obstacle =
    step.round < known.round ? `Otro dispositivo ya ha cerrado la ronda ${step.round}.` : step.refusal;
  return { step, mine, theirs: callsIn(known, step.round), obstacle };
}

/**
 * Forgets this device's calls for that round, or else that it ended the round, and all that came of that.
 * @param {Ledger} ledger
 * @param {Conflict} conflict
 * @returns {Ledger}
 */
export function takeTheirs(ledger, { step: { kind, round } }) {
  /** @param {Step} each */
  const goes = (each) =>
    (each.kind === kind && each.round === round) || (kind === "round" && each.round > round);
  return { ...ledger, pending: ledger.pending.filter((each) => !goes(each)) };
}

/**
 * Where the server's calls can no longer change, this device's go on in a round of their own, and both are kept.
 * @param {Ledger} ledger
 * @param {Conflict} conflict
 * @returns {Ledger}
 */
export function keepMine(ledger, conflict) {
  const { mine, theirs, obstacle } = conflict;
  const step = { ...conflict.step, from: theirs, sentOn: undefined, refusal: undefined };
  if (step.kind !== "calls") return { ...ledger, pending: [step, ...ledger.pending.slice(1)] };
  const rest = takeTheirs(ledger, conflict).pending;
  if (!obstacle) return { ...ledger, pending: [{ ...step, to: mine }, ...rest] };
  const staying = rest.filter(({ round }) => round < step.round);
  const [{ round, calls }, game] = [ledger.known, played(ledger)];
  /** @type {Step[]} */
  const closing = calls.length ? [{ kind: "round", id: `${step.id}+`, at: step.at, round, from: calls }] : [];
  const moved = [{ ...step, from: [], to: mine }, ...rest.filter((each) => !staying.includes(each))]
    .flatMap((each) => outcomeOf(each, game))
    .map((each) => ({ ...each, round: each.round + round + closing.length - step.round }));
  return { ...ledger, pending: [...staying, ...closing, ...moved] };
}

/**
 * The wins that each choice would cost. Calls that go on in a round of their own take theirs along.
 * @param {Ledger} ledger
 * @param {Conflict} conflict
 */
export function stakes(ledger, conflict) {
  const [mine, theirs] = [played(ledger), played(takeTheirs(ledger, conflict))];
  return { keepMine: conflict.obstacle ? [] : lostWins(theirs, mine), takeTheirs: lostWins(mine, theirs) };
}

/**
 * What came of a step, which is all that can move to another round: there it must remove and reopen nothing.
 * @type {(step: Step, game: import("./game.js").Game) => Step[]}
 */
function outcomeOf(step, game) {
  if (!("prize" in step)) return [step];
  const { wins, award } = contest(game, step.round, step.prize);
  if (step.kind === "award") return [{ ...step, replaces: [], serials: award?.serials ?? [] }];
  return step.kind === "check" && wins.some(({ serial }) => serial === serialOf(step.label)) ? [step] : [];
}
