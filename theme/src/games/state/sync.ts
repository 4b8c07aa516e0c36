// What the organiser's screens ask of the server.

import { ApiError, type Method } from "../../shared/api";
import { oneAtATime } from "../../shared/queue";
import { type Choice, conflictIn } from "../rules/catch-up";
import type { Action } from "../rules/pending-steps";
import { noteOutcome, noteWait } from "./connection";
import { exchange, RULES } from "./exchange";
import { send } from "./requests";
import { queueStep, updateGame } from "./saved-games";

export function createSync(rules = RULES) {
  const runners = new Map<string, () => Promise<void>>();

  async function attempt(id: string) {
    noteWait(id);
    try {
      await exchange(id, rules);
      noteOutcome(id, null);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      noteOutcome(id, error);
    }
  }

  return (id: string): Promise<void> => {
    const run = runners.get(id) ?? oneAtATime("evbingo.games", () => attempt(id));
    runners.set(id, run);
    noteWait(id);
    return run();
  };
}

/** Resolves after one exchange, whether or not the server answered. The page's poll is what tries again. */
export const sync = createSync();

/** Takes effect on this device at once, and on the server when it can. */
export function record(id: string, round: number, action: Action) {
  queueStep(id, round, action);
  sync(id);
}

export function settleConflict(id: string, choice: Choice) {
  updateGame(id, (saved) => ({ ...saved, pending: conflictIn(saved)?.[choice] ?? saved.pending }));
  sync(id);
}

/** For what only the server can do. It hears the pending steps first, and the game is read again afterwards. */
export async function askServer<Reply = unknown>(id: string, method: Method, tail: string, body?: object) {
  await sync(id);
  const reply = await send<Reply>(id, method, tail, body);
  await sync(id);
  return reply;
}
