// What a device must tell the server next, and when a person must choose between two lists of calls. Pure.

import { callsIn } from "./game.js";
import { applied, played } from "./ledger.js";
import { lostWins } from "./losses.js";
import { contest } from "./podium.js";
import { startsWith } from "./prizes.js";

/** @import {Ledger, Step} from "./ledger.js" */

/** @typedef {[method: string, tail: string, body?: object]} Request */
/** @typedef {{step: Step, mine: number[], theirs: number[], keepMine: Ledger, takeTheirs: Ledger}} Conflict */

/** @type {(a: number[], b: number[]) => boolean} */
const same = (a, b) => a.join() === b.join();

/**
 * What the first pending step asks of the server, as that was last heard.
 * @param {Ledger} ledger
 * @returns {Request | "done" | "conflict"}
 */
export function nextRequest({ known, pending: [step] }) {
  const [{ round }, { revision }] = [step, known];
  const theirs = callsIn(known, round);
  switch (step.kind) {
    case "calls": {
      const bothAdd = startsWith(step.to, step.from) && startsWith(theirs, step.from);
      if (bothAdd ? startsWith(theirs, step.to) : same(theirs, step.to)) return "done";
      const fits = bothAdd ? startsWith(step.to, theirs) : same(theirs, step.from);
      const mayHaveBeenUndone = round === known.round && (step.sentOn ?? revision) !== revision;
      if (!fits || mayHaveBeenUndone || step.refusal) return "conflict";
      return ["PUT", "/calls", { round, calls: step.to, replaces: theirs, revision, caller: step.caller }];
    }
    case "round":
      if (round < known.round) return "done";
      return same(theirs, step.from) && !step.refusal ? ["POST", "/rounds", { revision }] : "conflict";
    case "check":
      return ["POST", "/check", { round, label: step.label, prize: step.prize, requestId: step.id }];
    case "name":
      return ["POST", "/check", { round, label: step.label, player: step.player, vetted: true, upTo: 0 }];
    case "remove":
      return ["DELETE", `/wins/${round}/${step.prize}/${step.serial}`];
    case "award": {
      const replaces = contest(known, round, step.prize).award?.serials ?? [];
      const { award, wins } = contest(applied(known, step), round, step.prize);
      const among = award?.among?.filter((serial) => wins.some((win) => win.serial === serial));
      return ["PUT", `/awards/${step.prize}`, { serials: [], ...award, round, replaces, among }];
    }
  }
}

/**
 * With the ledger that each choice leaves. Taking theirs forgets this device's calls for that round, or else that it
 * ended the round, and all that it played afterwards.
 * @param {Ledger} ledger
 * @returns {Conflict | null}
 */
export function conflictIn(ledger) {
  const [step, ...later] = ledger.pending;
  if (!step || nextRequest(ledger) !== "conflict") return null;
  const { kind, round } = step;
  const [mine, theirs] = [callsIn(played(ledger), round), callsIn(ledger.known, round)];
  const rest = later.filter((each) =>
    kind === "round" ? each.round <= round : each.kind !== kind || each.round !== round,
  );
  const insisted = { ...step, from: theirs, to: mine, sentOn: undefined };
  const keepMine = { ...ledger, pending: [insisted, ...(kind === "round" ? later : rest)] };
  return {
    step,
    mine: kind === "round" ? step.from : mine,
    theirs,
    keepMine,
    takeTheirs: { ...ledger, pending: rest },
  };
}

/**
 * The wins that each choice would cost.
 * @param {Conflict} conflict
 */
export function stakes({ step, keepMine, takeTheirs }) {
  const [mine, theirs] = [played(keepMine), played(takeTheirs)];
  const ofThatRound = lostWins(theirs, mine).filter(({ round }) => round === step.round);
  return { keepMine: ofThatRound, takeTheirs: lostWins(mine, theirs) };
}
