// What an organiser does on one device, as steps that the server has yet to hear, and the game that they lead to.

import type { Figure } from "../../shared/prizes";
import type { Stamped } from "../../shared/queue";
import { type Note, paperIn, withNote } from "./cards-in-play";
import { type Cells, callsIn, type Game, type Prize } from "./game";
import { serialOf } from "./labels";
import { contest, isSameWin, podium, type WinKey } from "./podium";
import { startsWith } from "./prizes";

/** `from` and `replaces` are what the organiser saw, so that another device's change isn't overwritten unseen. */
export type Action =
  | { kind: "calls"; from: number[]; to: number[]; caller: string }
  | { kind: "round"; from: number[] }
  /** Only a phone's card has a `guestName`, which is the name that its first win takes. */
  | { kind: "check"; prize: Prize; label: string; cells: Cells; figure?: Figure; guestName?: string | null }
  /** With no `player`, it lets through the name that a guest typed. A ticket has one name for all its rounds. */
  | { kind: "name"; label: string; player?: string; isTicket?: boolean }
  | { kind: "award"; prize: Prize; serials: number[]; replaces: number[]; among?: number[]; name?: string }
  | { kind: "remove"; prize: Prize; serial: number }
  /** `count` is how many printed cards the note puts in play. */
  | ({ kind: "handOut"; count: number } & Note);

export type Step = Stamped<Action> & {
  round: number;
  /** The game's revision when the step was sent. The reply may have been lost. */
  sentOn?: number;
  /** Why the server refused a change of calls or of round. */
  refusal?: string;
};

/** What the server last said, and what was done on this device since, in order. */
export interface LocalGame {
  known: Game;
  pending: Step[];
}

export const isBehind = ({ pending }: LocalGame): boolean => pending.length > 0;

/** The game as the server will have it once it has heard every step. */
export const played = ({ known, pending }: LocalGame): Game => pending.reduce(applied, known);

/** Adds a step. Unsent balls merge into one step, and a ball that is undone before it is sent never is. */
export function withStep(pending: Step[], step: Step): Step[] {
  const last = pending.at(-1);
  const merges =
    step.kind === "calls" &&
    last?.kind === "calls" &&
    last.round === step.round &&
    last.sentOn === undefined &&
    startsWith(last.to, last.from) &&
    startsWith(step.to, last.from);
  if (!merges) return [...pending, step];
  const merged = step.to.length > last.from.length ? [{ ...step, from: last.from }] : [];
  return [...pending.slice(0, -1), ...merged];
}

/**
 * Applies a step, and ranks its round again.
 * A step that changes calls keeps the device in that round, even if others have started a later one.
 */
export function applied(before: Game, step: Step): Game {
  const game = { ...before, ...changedBy(step, before) };
  const within = <T extends { round: number }>(all: T[], first: number, last = first) =>
    all.filter(({ round }) => first <= round && round <= last);
  const { round } = step;
  const ranked = podium(callsIn(game, round), within(game.claims, round), within(game.awards, round));
  const replacing = <T extends { round: number }>(all: T[], fresh: T[]) =>
    within(all, 1, round - 1).concat(fresh, within(all, round + 1, game.round));
  return {
    ...game,
    claims: replacing(game.claims, ranked.claims),
    wins: replacing(game.wins, ranked.wins),
    awards: replacing(game.awards, ranked.awards),
  };
}

function changedBy(step: Step, game: Game): Partial<Game> {
  const [{ round, at }, { claims }] = [step, game];
  const serial = "label" in step ? serialOf(step.label) : 0;
  // Paper changes hands between rounds, and a ticket doesn't.
  const isTicket =
    step.kind === "name" ? step.isTicket : step.kind === "check" && step.guestName !== undefined;
  const isOfPlayer = (win: WinKey) => win.serial === serial && (isTicket || win.round === round);
  switch (step.kind) {
    case "round":
      if (round < game.round) return {};
      return {
        round: round + 1,
        pastRounds: [...game.pastRounds, game.calls],
        pastPaperInPlay: [...game.pastPaperInPlay.slice(0, round - 1), paperIn(game, round)],
        calls: [],
        calledAt: null,
      };
    case "handOut":
      if (round < game.round) return {};
      return {
        handedOut: withNote(game.handedOut, step),
        handedOutOnlyCounts: false,
        paperInPlay: step.count,
      };
    case "calls": {
      const calledAt = step.to.length > step.from.length ? at : null;
      const caller = { id: step.caller, heardAt: at };
      return { round, pastRounds: game.pastRounds.slice(0, round - 1), calls: step.to, calledAt, caller };
    }
    case "check": {
      const claim = { round, prize: step.prize, serial, cells: step.cells, checkedAt: at };
      if (claims.some((each) => isSameWin(each, claim))) return {};
      const figure = step.prize === "figure" && step.figure && { figure: [...step.figure] };
      const { player, unvetted } = claims.find(isOfPlayer) ?? {
        player: step.guestName ?? null,
        unvetted: Boolean(step.guestName),
      };
      return { claims: [...claims, { ...claim, ...figure, player, unvetted }] };
    }
    case "name": {
      const name = step.player === undefined ? {} : { player: step.player || null };
      return {
        claims: claims.map((claim) => (isOfPlayer(claim) ? { ...claim, ...name, unvetted: false } : claim)),
        wins: game.wins.map((win) => (isOfPlayer(win) ? { ...win, ...name } : win)),
      };
    }
    case "remove":
      return { claims: claims.filter((claim) => !isSameWin(claim, step)) };
    case "award": {
      // Whoever was handed the prize on another device meanwhile keeps it too.
      const { prize, serials, replaces, name } = step;
      const held = contest(game, round, prize).award;
      const unseen = held?.serials.filter((each) => !replaces.includes(each)) ?? [];
      const among = unseen.length ? undefined : step.among;
      const award = { round, prize, serials: [...serials, ...unseen], among, name };
      return { awards: [award, ...game.awards.filter((each) => each !== held)] };
    }
  }
}
