// Sends a game's pending steps one at a time, takes in what other devices did, and fetches the batches.

import { ApiError, request, watch } from "../../core/api.js";
import { inTurn } from "../../core/turns.js";
import { conflictIn, nextRequest, takeTheirs } from "../../rules/catch-up.js";
import { completed } from "../../rules/game.js";
import { played } from "../../rules/ledger.js";
import { losses } from "../../rules/losses.js";
import { startsWith } from "../../rules/prizes.js";
import { noteOutcome, noteWait, trouble } from "./connection.js";
import * as gameStore from "./game-store.js";

/** @import {Ledger, Step} from "../../rules/ledger.js" */

export { trouble };

const MOST_RACES_LOST = 3;

const look = watch();
/** @type {Map<string, Promise<void>>} A try that hasn't begun serves everyone who asks meanwhile. */
const waiting = new Map();
let queue = Promise.resolve();

/**
 * @param {string} id
 * @returns {Promise<void>} Settles after one try, whether or not the server answered.
 */
export function sync(id) {
  if (!waiting.has(id)) {
    noteWait(id);
    queue = queue.then(() => inTurn("evbingo.games", () => attempt(id)));
    waiting.set(id, queue);
  }
  return waiting.get(id) ?? queue;
}

/**
 * A request about a game, with its key.
 * @param {string} id
 * @param {string} method
 * @param {string} [tail]
 * @param {object} [body]
 */
export const send = (id, method, tail = "", body = undefined) =>
  request(method, `/api/games/${id}${tail}`, { body, secret: gameStore.get(id)?.secret });

/** @param {string} id */
async function attempt(id) {
  waiting.delete(id);
  noteWait(id);
  try {
    await catchUp(id);
    noteOutcome(id, null);
  } catch (error) {
    if (error instanceof ApiError) noteOutcome(id, error);
    else reportError(error);
  }
}

/** @param {string} id */
async function catchUp(id) {
  await pull(id);
  for (let ledger = gameStore.get(id), lost = 0; ledger; ledger = gameStore.get(id)) {
    const conflict = conflictIn(ledger);
    const absent = ledger.known.batches.find((batchId) => !gameStore.batch(id, batchId));
    if (conflict?.obstacle && startsWith(conflict.theirs, conflict.mine) && conflict.step.kind === "calls") {
      const notices = [...ledger.notices, `${conflict.obstacle} Sus bolas se quedan como estaban.`];
      gameStore.update(id, (each) => ({ ...takeTheirs(each, conflict), notices }));
    } else if (ledger.pending.length && !conflict) {
      const stale = await take(id, ledger);
      if (stale && ++lost > MOST_RACES_LOST) throw stale;
    } else if (absent) gameStore.addBatch(id, await send(id, "GET", `/batches/${absent}`));
    else return;
  }
}

/**
 * Sends the first step. It stays until the game that is kept shows its effect.
 * @param {string} id
 * @param {Ledger} ledger
 * @returns {Promise<ApiError | void>} The refusal, if another device got there first.
 */
async function take(id, ledger) {
  const [
    {
      known,
      pending: [step],
    },
    wanted,
  ] = [ledger, nextRequest(ledger)];
  /** @type {(changes?: Partial<Step>) => (ledger: Ledger) => Ledger} With no changes, it goes. */
  const amend = (changes) => (each) => ({
    ...each,
    pending: each.pending.flatMap((one) =>
      one.id !== step.id ? one : changes ? /** @type {Step} */ ({ ...one, ...changes }) : [],
    ),
  });
  if (typeof wanted === "string") return learn(id, amend());
  const [method, tail, body] = wanted;
  gameStore.update(id, amend({ sentOn: known.revision }));
  try {
    await send(id, method, `${tail}?fromRound=${known.round}`, body);
    await pull(id, amend());
  } catch (error) {
    if (!(error instanceof ApiError) || error.isTemporary || error.code === "cross_site") throw error;
    // If it is the game or the key that failed, pulling throws and the step stays.
    if (error.code === "stale" || error.code === "not_won") return pull(id).then(() => error);
    await pull(id, amend("from" in step ? { refusal: error.message } : undefined), error.message);
  }
}

/**
 * @param {string} id
 * @param {(ledger: Ledger) => Ledger} [along] A change that goes with what is learnt.
 * @param {string} [cause]
 */
async function pull(id, along = (ledger) => ledger, cause = undefined) {
  const asked = gameStore.get(id);
  if (!asked) return;
  const reply = await look(`/api/games/${id}?fromRound=${asked.known.round}`, { secret: asked.secret });
  const known = completed(asked.known, reply) ?? (await send(id, "GET"));
  // Another tab may have learnt of something newer while this reply was on its way.
  if (JSON.stringify(gameStore.get(id)?.known) === JSON.stringify(asked.known))
    learn(id, (ledger) => along({ ...ledger, known }), cause);
}

/** @type {(id: string, change: (ledger: Ledger) => Ledger, cause?: string) => void} */
const learn = (id, change, cause) =>
  void gameStore.update(id, (before) => {
    const after = change(before);
    return { ...after, notices: [...after.notices, ...losses(played(before), played(after), cause)] };
  });
