// An organiser's games, as released pages stored them.
//
// All of those pages kept a game in one record that has a list called `checks`: under `game.{id}` for 3x4 cards,
// and under `shapedGame.{id}` for the others. The first release kept its unsent changes there and in `plan`,
// and later ones as `pending` steps. Their tickets have an `edition` and no times. Batches are stored as they always were.

import { type Cells, type Claim, callsIn, type Game, type Prize } from "../games/rules/game";
import type { Action, Step } from "../games/rules/pending-steps";
import { areSameCalls, completingCall } from "../games/rules/prizes";
import { heldCard, type StoredTickets } from "../games/state/held-cards";
import { type SavedGame, savedGame, saveGame } from "../games/state/saved-games";
import { stamped, without } from "../shared/queue";
import * as storage from "../shared/storage";
import { upgradeEach } from "./records";

/** The fields that a game may lack. No server sends this `pastEdits`, so the next poll reads the whole game. */
const DEFAULTS = {
  shape: "3x4",
  prizeNames: {},
  sponsor: null,
  printOptions: "",
  phones: 0,
  tickets: 0,
  guests: 0,
  freed: 0,
  placesLeft: 0,
  ticketChanges: [],
  delay: 0,
  lateEntry: false,
  caller: null,
  calledAt: null,
  pauses: 0,
  pastEdits: -1,
  awards: [],
  claims: [],
  handedOutOnlyCounts: true,
  paperInPlay: 0,
  pastPaperInPlay: [],
  figure: null,
  isOwn: false,
} satisfies Partial<Game>;

interface OldGame
  extends Omit<SavedGame, "known" | "pending" | "notices">,
    Partial<Pick<SavedGame, "pending" | "notices">> {
  known: Omit<Game, keyof typeof DEFAULTS> & Partial<Game>;
  /** The calls of each round from `round` on, and the lists that the server may have had for the first. */
  plan: { round: number; rounds: number[][]; bases: number[][] } | null;
  checks?: { round: number; label: string; cells: Cells; calls: number[]; prizes: Prize[] }[];
}

export function migrateGames() {
  // With no times, the next poll reads them all again. Until then they can be checked as before.
  upgradeEach<Pick<StoredTickets, "packed"> & { edition?: string }>("tickets.", ({ edition, packed }) =>
    edition === undefined
      ? null
      : { asOf: { tickets: 0, pastEdits: -1, lastChange: 0, voided: 0 }, packed, takenAt: [] },
  );
  upgradeEach<OldGame>("game.", (old) => {
    if (old.checks) saveGame(upgraded(old));
    return null;
  });
  upgradeEach<OldGame>("shapedGame.", (old, key) => {
    // The game is under both keys if an old tab opened it again, and then each may have unsent steps.
    const [moved, current] = [upgraded(old), savedGame(old.known.id)];
    const pending = [...(current?.pending ?? []), ...without(moved.pending, ...(current?.pending ?? []))];
    saveGame({ ...moved, ...current, pending });
    if (storage.isDurable()) storage.write(key, null);
    return null;
  });
}

function upgraded({ plan, checks = [], pending = [], notices = [], ...old }: OldGame): SavedGame {
  const { phones = 0, tickets = 0 } = old.known;
  const game: Game = {
    ...DEFAULTS,
    paperInPlay: old.known.printed,
    guests: tickets,
    placesLeft: Math.max(0, phones - tickets),
    ...old.known,
  };
  const wins = game.wins.map((win) => ({ ...win, player: win.player ?? null }));
  const known = { ...game, wins, claims: old.known.claims ?? claimsOf(game) };
  return {
    ...old,
    known,
    notices,
    pending: [...pending, ...plannedSteps(known, plan), ...checkSteps(checks)],
  };
}

const claimsOf = (game: Game): Claim[] =>
  game.wins.flatMap(({ round, prize, serial, player = null }) => {
    const cells = heldCard(game, serial)?.cells;
    return cells ? { round, prize, serial, cells, player, checkedAt: null } : [];
  });

const stepIn = (round: number, action: Action): Step => ({ ...stamped(action), round });

function plannedSteps(known: Game, plan: OldGame["plan"]): Step[] {
  if (!plan) return [];
  const { round, rounds, bases } = plan;
  const base = bases.find((calls) => areSameCalls(calls, callsIn(known, round))) ?? bases[0];
  return rounds.flatMap((to, index) => {
    const calling = stepIn(round + index, { kind: "calls", from: index ? [] : base, to, caller: "" });
    return index
      ? [stepIn(round + index - 1, { kind: "round", from: rounds[index - 1] }), calling]
      : [calling];
  });
}

/** A check of the first release recorded every prize that its card had completed. */
const checkSteps = (checks: NonNullable<OldGame["checks"]>): Step[] =>
  checks.flatMap(({ round, label, cells, calls, prizes }) =>
    prizes
      .filter((prize) => completingCall(cells, calls, prize, null))
      .map((prize) => stepIn(round, { kind: "check", prize, label, cells })),
  );
