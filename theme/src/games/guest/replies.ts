// How each reply from the server changes a visit.

import type { Schemas } from "../../shared/api";
import { LIMITS } from "../../shared/limits";
import type { Figure } from "../../shared/prizes";
import type { Prize, Ticket } from "../rules/game";
import { needed } from "../rules/prizes";
import { type Feed, hearing, newest, released } from "./held-back";
import { hasWon, type Live, type Outcome, type Visit } from "./visit";

// The round is cached and may be slow to arrive, so for this long it may not yet list a shout that was true.
const LAG = 5000;

/** Takes in how the round stands. */
export const withLive = (visit: Visit, live: Live, now: number) =>
  showing(visit, hearing(visit, live, now), now);

/** Shows what was held back until now. */
export const withWhatIsDue = (visit: Visit, now: number) => showing(visit, released(visit, now), now);

function showing(before: Visit, { live, coming }: Feed, now: number): Visit {
  if (!live) return before;
  const visit = { ...before, live, coming, ended: before.ended === "gone" ? null : before.ended };
  if (live.round === before.live?.round)
    return withWinners(
      { ...visit, outcome: ifStillCurrent(before.outcome, before.live.calls, live.calls) },
      live,
      now,
    );
  // A guest with no signal may have started the new round by ear, so dabs on its balls stay.
  const dabs = before.dabs.filter((number) => live.calls.includes(number));
  return withWinners({ ...visit, dabs, won: [], outcome: null }, live, now);
}

/** An outcome covers the ball on screen, so it goes as soon as there is a ball that it wasn't judged by. */
function ifStillCurrent(outcome: Outcome | null, before: number[], calls: number[]): Outcome | null {
  if (!outcome) return null;
  const firstUndone = before.findIndex((number, index) => number !== calls[index]);
  const callsKnown = firstUndone < 0 ? outcome.callsKnown : Math.min(outcome.callsKnown, firstUndone);
  const isOld = calls.length > callsKnown || outcome.lacking?.some((number) => calls.includes(number));
  return isOld ? null : { ...outcome, callsKnown };
}

/** Makes the guest's wins agree with the round's list of winners. */
function withWinners(visit: Visit, { winners, calls, figure }: Live, now: number): Visit {
  const { ticket } = visit;
  if (!ticket) return visit;
  const listed = winners.filter(({ serial }) => serial === ticket.serial).map(({ prize }) => prize);
  // A shout is answered at once, so its win is judged by the newest round, even if that is held back.
  const latest = newest(visit) ?? { winners, calls, figure };
  const mayStand = (prize: Prize) => {
    const rivals = latest.winners.filter((winner) => winner.prize === prize);
    const mayBeLeftOut =
      rivals.length >= LIMITS.winnersListed &&
      !needed(ticket.cells, new Set(latest.calls), prize, latest.figure).length;
    return mayBeLeftOut || rivals.some(({ serial }) => serial === ticket.serial);
  };
  const won = visit.won.filter(
    ({ prize, at }) => listed.includes(prize) || now - at < LAG || mayStand(prize),
  );
  const kept = { ...visit, won, outcome: won.length < visit.won.length ? null : visit.outcome };

  // These are news if the organiser checked the card's label, or if the answer to a shout was lost.
  return listed
    .filter((prize) => !hasWon(kept, prize))
    .reduce(
      (sofar, prize) => withOutcome(sofar, { prize, kind: "true", callsKnown: calls.length }, now),
      kept,
    );
}

export function outcomeOf(prize: Prize, verdict: Schemas["VerdictView"], figure: Figure): Outcome {
  const { won, removed, awarded, cells, missing, callsKnown } = verdict;
  if (won && removed) return { prize, callsKnown, kind: "removed" };
  if (won) return { prize, callsKnown, kind: awarded.includes(prize) ? "late" : "true" };
  const called = new Set(cells.map(Number).filter((number) => !missing.includes(number)));
  return { prize, callsKnown, kind: "false", lacking: needed(cells, called, prize, figure) };
}

export function withOutcome(visit: Visit, outcome: Outcome, now: number): Visit {
  const { prize, kind } = outcome;
  const isNewWin = (kind === "true" || kind === "late") && !hasWon(visit, prize);
  if (!isNewWin) return { ...visit, outcome };
  const diplomaDueSince = prize === "bingo" ? now : visit.diplomaDueSince;
  return { ...visit, outcome, won: [...visit.won, { prize, at: now }], diplomaDueSince };
}

/** Whether a ticket may have been voided or renamed since the change numbered `seen`. */
export function mayHaveChanged(serial: number, { ticketChanges }: Live, seen: number) {
  const unseen = ticketChanges.filter(({ edit }) => edit > seen);
  const hasMissedSome = unseen.length > 0 && unseen[0].edit > seen + 1;
  return hasMissedSome || unseen.some(({ first, last }) => first <= serial && serial <= last);
}

/** Takes in a read of the ticket. */
export function withTicket(before: Visit, { name, fromRound, wins, diploma }: Ticket): Visit {
  const visit = { ...before, ticket: before.ticket && { ...before.ticket, name, fromRound, wins } };
  if (!diploma || visit.diplomas.some(({ id }) => id === diploma.id)) return visit;
  return { ...visit, diplomas: [diploma, ...visit.diplomas], diplomaDueSince: 0 };
}

/** The ticket or the whole game has gone. Diplomas outlive both. */
export function ended(visit: Visit, why: "void" | "gone"): Visit {
  const left = {
    ...visit,
    ended: why,
    ticket: null,
    pending: [],
    dabs: [],
    won: [],
    outcome: null,
    diplomaDueSince: 0,
  };
  return why === "gone" ? { ...left, game: null, live: null, coming: [] } : left;
}
