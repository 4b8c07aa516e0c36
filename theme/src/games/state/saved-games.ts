// The games that this device keeps. Every change starts from storage, so tabs can share them.
//
// A game has two records: `game.{id}` with the round being played, and `rounds.{id}` with the finished ones.
// A ball rewrites only the first, so it costs the same in every round.

import { batch } from "@preact/signals";
import { makeLasting, type SharedByTabs } from "../../shared/other-tabs";
import { stamped } from "../../shared/queue";
import * as storage from "../../shared/storage";
import { type Game, joinedResults, type Results, resultsWhere } from "../rules/game";
import { type Notice, stillTrue } from "../rules/losses";
import { type Action, type LocalGame, played, withStep } from "../rules/pending-steps";
import type { RefusedWin } from "../rules/refused-wins";
import { isAlike } from "./memoized";

export interface SavedGame extends LocalGame, SharedByTabs {
  secret: string;
  /** Whether `secret` is the helpers' key. */
  isHelper?: boolean;
  /** The id of a request to replace the keys that hasn't been answered. */
  keyRequest?: string;
  /** The guests' wins of this round that were shown here, and then put away. */
  seenShouts?: string[];
  /** What other devices took from the podiums, until the organiser has read it. */
  notices: Notice[];
  /** Wins of cards that turned out not to be in play, until someone chooses what to do with them. */
  refusedWins?: RefusedWin[];
  /** The `heardAt` of the caller from whom this device took over. */
  relieved?: string;
  keySaved?: boolean;
  /** Changes to the print options that the server has yet to hear, as a query. */
  printOptions?: string;
  /** How many people the organiser expects. */
  room?: number;
  /** An edit of the list that hasn't been saved. */
  listDraft?: { from: string; text: string };
  /** A batch that was asked for and hasn't come. */
  order?: { count: number; requestId: string; printed?: number };
}

type FinishedRounds = Results & Pick<Game, "pastRounds">;

const NO_ROUNDS: FinishedRounds = { pastRounds: [], claims: [], wins: [], awards: [], diplomas: [] };

const joined = new WeakMap<SavedGame, { rounds: FinishedRounds; whole: SavedGame }>();

const storedRounds = (id: string) => storage.readJson<FinishedRounds>(`rounds.${id}`) ?? NO_ROUNDS;

const finishedBefore = (round: number, all: FinishedRounds): FinishedRounds => ({
  pastRounds: all.pastRounds.slice(0, round - 1),
  ...resultsWhere(all, (each) => each < round),
});

/** The game without its finished rounds. */
export const currentRoundOf = (game: Game): Game => ({
  ...game,
  ...resultsWhere(game, (round) => round >= game.round),
  pastRounds: [],
});

/** Gives the very same object until the game changes. */
export function savedGame(id: string): SavedGame | null {
  const [stored, rounds] = [storage.readJson<SavedGame>(`game.${id}`), storedRounds(id)];
  if (!stored?.secret || stored.known?.id !== id || !Array.isArray(stored.pending)) return null;
  const last = joined.get(stored);
  if (last?.rounds === rounds) return last.whole;
  // The two records are written one after the other, so the finished rounds may be ahead for a moment.
  const finished = finishedBefore(stored.known.round, rounds);
  const current = currentRoundOf(stored.known);
  const whole = { ...stored, known: { ...current, ...finished, ...joinedResults(finished, current) } };
  joined.set(stored, { rounds, whole });
  return whole;
}

/** Newest first. */
export const savedGames = (): SavedGame[] =>
  storage
    .keys("game.")
    .flatMap((key) => savedGame(key.slice("game.".length)) ?? [])
    .sort((a, b) => b.known.expiresAt.localeCompare(a.known.expiresAt));

export function saveGame(saved: SavedGame) {
  const { known } = saved;
  const finished = finishedBefore(known.round, known);
  batch(() => {
    if (!isAlike(finished, storedRounds(known.id))) storage.writeJson(`rounds.${known.id}`, finished);
    storage.writeJson(`game.${known.id}`, { ...saved, known: currentRoundOf(known) });
  });
}

/** Keeps a game, along with anything that was done to it here already. */
export const addGame = (known: Game, secret: string) =>
  saveGame({
    pending: [],
    notices: [],
    ...savedGame(known.id),
    known,
    secret,
    isHelper: !known.helperSecret,
    keyRequest: undefined,
  });

/** Does nothing if the game is no longer kept. */
export function updateGame(id: string, change: (saved: SavedGame) => SavedGame) {
  const before = savedGame(id);
  const after = before && change(before);
  if (after && after !== before) saveGame(after);
}

/** For a change that the user has made, which another tab mustn't write over. */
export const editGame = (id: string, change: (saved: SavedGame) => SavedGame) =>
  makeLasting((each) => updateGame(id, each), change);

/** The step takes effect on this device at once, and waits to be sent. */
export const queueStep = (id: string, round: number, action: Action) =>
  editGame(id, (before) => {
    const after = { ...before, pending: withStep(before.pending, { ...stamped(action), round }) };
    return { ...after, notices: stillTrue(before.notices, played(after)) };
  });

export function removeGame(id: string) {
  const keys = [`game.${id}`, `rounds.${id}`, `tickets.${id}`, ...storage.keys(`batch.${id}.`)];
  batch(() => {
    for (const key of keys) storage.write(key, null);
  });
}
