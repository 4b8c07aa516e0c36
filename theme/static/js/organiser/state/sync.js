// Sends a game's pending steps one at a time, takes in what other devices did, and fetches the cards.

import { ApiError, request, watch } from "../../core/api.js";
import { inTurn } from "../../core/turns.js";
import { nextRequest } from "../../rules/catch-up.js";
import { completed } from "../../rules/game.js";
import { played } from "../../rules/ledger.js";
import { losses, stillTrue } from "../../rules/losses.js";
import { noteOutcome, noteProgress, noteWait } from "./connection.js";
import * as gameStore from "./game-store.js";
import { lacksTickets } from "./ticket-store.js";

/** @import {Ledger, Step} from "../../rules/ledger.js" */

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
  for (let ledger = gameStore.get(id); ledger; ledger = gameStore.get(id)) {
    noteProgress(id);
    const wanted = ledger.pending.length ? nextRequest(ledger) : null;
    const absent = ledger.known.batches.find((batchId) => !gameStore.batch(id, batchId));
    if (wanted === "done") await pull(id, amending(ledger.pending[0], null));
    else if (wanted && wanted !== "conflict") {
      if ((await sendStep(id, ledger, wanted)) === "overtaken") return pull(id);
    } else if (absent) gameStore.addBatch(id, await send(id, "GET", `/batches/${absent}`));
    else if (lacksTickets(ledger.known))
      gameStore.addTickets(ledger.known, await send(id, "GET", "/tickets"));
    else return;
  }
}

/** @type {(step: Step, changes: {sentOn?: number, refusal?: string} | null) => (ledger: Ledger) => Ledger} */
const amending = (step, changes) => (ledger) => ({
  ...ledger,
  pending: ledger.pending.flatMap((each) =>
    each.id === step.id ? (changes ? { ...each, ...changes } : []) : each,
  ),
});

/**
 * The first step stays pending until the game that is kept shows its effect.
 * @param {string} id
 * @param {Ledger} ledger
 * @param {import("../../rules/catch-up.js").Request} request
 * @returns {Promise<"overtaken" | void>} If another device got there first, the next poll tries again.
 */
async function sendStep(id, { known, pending: [step] }, [method, tail, body]) {
  gameStore.update(id, amending(step, { sentOn: known.revision }));
  try {
    await send(id, method, `${tail}?fromRound=${known.round}`, body);
  } catch (error) {
    if (!(error instanceof ApiError) || error.isTemporary || error.code === "cross_site") throw error;
    if (error.code === "stale" || error.code === "not_won") return "overtaken";
    // If it is the game or the key that failed, pulling throws and the step stays.
    return pull(id, amending(step, "from" in step ? { refusal: error.message } : null), error.message);
  }
  await pull(id, amending(step, null));
}

/**
 * @param {string} id
 * @param {(ledger: Ledger) => Ledger} [along] A change that goes with what is learnt.
 * @param {string} [cause] Of whatever it loses.
 */
async function pull(id, along = (ledger) => ledger, cause = undefined) {
  const asked = gameStore.get(id);
  if (!asked) return;
  const reply = await look(`/api/games/${id}?fromRound=${asked.known.round}`, { secret: asked.secret });
  const known = completed(asked.known, reply) ?? (await send(id, "GET"));
  gameStore.update(id, (before) => {
    // Another tab may have learnt of something newer while this reply was on its way.
    if (JSON.stringify(before.known) !== JSON.stringify(asked.known)) return before;
    const after = along({ ...before, known });
    const game = played(after);
    return { ...after, notices: [...stillTrue(after.notices, game), ...losses(played(before), game, cause)] };
  });
}
