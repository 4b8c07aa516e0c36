// What a device must tell the server next, and when a person must choose between two lists of calls.

import { onlyAdds, soldIn, withNote } from "./cards-in-play";
import { type Claim, callsIn, type Game } from "./game";
import { lostWins } from "./losses";
import { applied, type LocalGame, played, type Step } from "./pending-steps";
import { contest } from "./podium";
import { areSameCalls, startsWith } from "./prizes";

/** `tail` follows the game's own path. */
export type GameRequest = [method: "PUT" | "PATCH" | "POST" | "DELETE", tail: string, body?: object];
export type Choice = "keepMine" | "takeTheirs";

/** Under each choice are the pending steps that it leaves. */
export interface Conflict extends Record<Choice, Step[]> {
  step: Step;
  mine: number[];
  theirs: number[];
}

/** The request that a step needs, given what the server last said. */
export function requestFor(step: Step, known: Game): GameRequest | "done" | "conflict" {
  const [{ round }, { revision }] = [step, known];
  const theirs = callsIn(known, round);
  switch (step.kind) {
    case "calls": {
      const bothAdd = startsWith(step.to, step.from) && startsWith(theirs, step.from);
      if (bothAdd ? startsWith(theirs, step.to) : areSameCalls(theirs, step.to)) return "done";
      const fits = bothAdd ? startsWith(step.to, theirs) : areSameCalls(theirs, step.from);
      // The step may have arrived with its reply lost, and another device may then have undone it.
      const mayHaveBeenUndone = round === known.round && (step.sentOn ?? revision) !== revision;
      if (!fits || mayHaveBeenUndone || step.refusal) return "conflict";
      return ["PUT", "/calls", { round, calls: step.to, replaces: theirs, revision, caller: step.caller }];
    }
    case "round":
      if (round < known.round) return "done";
      return areSameCalls(theirs, step.from) && !step.refusal
        ? ["POST", "/rounds", { revision }]
        : "conflict";
    case "check":
      return ["POST", "/check", { round, label: step.label, prize: step.prize, requestId: step.id }];
    case "name":
      return ["POST", "/check", { round, label: step.label, player: step.player, vetted: true, upTo: 0 }];
    case "handOut": {
      // Any note may be late, since the round can end while it is on its way.
      const noting = (body: object): GameRequest => ["PATCH", "", { round, ...body, late: true }];
      const { ranges, replaces } = step;
      if (round === known.round)
        return noting({ handedOut: withNote(known.handedOut, step), replaces: known.handedOut });
      // A finished round's ranges can't be read, so the server joins the note to them.
      return noting(
        ranges && onlyAdds(step) ? { handedOut: soldIn(step), adds: true } : { handedOut: ranges, replaces },
      );
    }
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
 * The choice that holds up the first pending step, if there is one. Taking theirs drops this device's calls for
 * that round or, if the step ends the round, that step and everything that was played in later rounds.
 */
export function conflictIn(local: LocalGame): Conflict | null {
  const [step, ...later] = local.pending;
  if (!step || !("from" in step) || requestFor(step, local.known) !== "conflict") return null;
  const { round } = step;
  const theirs = callsIn(local.known, round);
  const rebase = { from: theirs, sentOn: undefined };
  if (step.kind === "round") {
    const takeTheirs = later.filter((each) => each.round <= round);
    return { step, mine: step.from, theirs, keepMine: [{ ...step, ...rebase }, ...later], takeTheirs };
  }
  const mine = callsIn(played(local), round);
  const takeTheirs = later.filter((each) => each.kind !== "calls" || each.round !== round);
  return { step, mine, theirs, keepMine: [{ ...step, ...rebase, to: mine }, ...takeTheirs], takeTheirs };
}

/** The wins that each choice would cost. */
export function stakes(known: Game, { step, keepMine, takeTheirs }: Conflict): Record<Choice, Claim[]> {
  const [mine, theirs] = [played({ known, pending: keepMine }), played({ known, pending: takeTheirs })];
  const ofThatRound = lostWins(theirs, mine).filter(({ round }) => round === step.round);
  return { keepMine: ofThatRound, takeTheirs: lostWins(mine, theirs) };
}
