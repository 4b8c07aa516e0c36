// Runs a game's errands one at a time, takes in what other devices did, and fetches the batches.

import { ApiError, request } from "../../core/api.js";
import { inTurn } from "../../core/turns.js";
import { nextErrand, settled, takeTheirs } from "../../rules/catch-up.js";
import { serialOf } from "../../rules/labels.js";
import { sharedStart } from "../../rules/prizes.js";
import { toast } from "../../ui/toast.js";
import * as gameStore from "./game-store.js";

/** @import {Check, Game, Ledger, Plan} from "../../rules/ledger.js" */

/** @type {Map<string, ApiError | null>} How each game's last try ended. */
const outcomes = new Map();
/** @type {Map<string, Promise<void>>} A try that hasn't begun serves everyone who asks meanwhile. */
const waiting = new Map();
let queue = Promise.resolve();

/** @param {string} id */
export const trouble = (id) => outcomes.get(id) ?? null;

/**
 * @param {string} id
 * @returns {Promise<void>} Settles after one try, whether or not the server answered.
 */
export function sync(id) {
  const already = waiting.get(id);
  if (already) return already;
  queue = queue.then(() => inTurn("evbingo.games", () => attempt(id)));
  waiting.set(id, queue);
  return queue;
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
  if (!gameStore.get(id)) return;
  const before = trouble(id)?.code;
  try {
    await catchUp(id);
    outcomes.set(id, null);
  } catch (error) {
    if (error instanceof ApiError) outcomes.set(id, error);
    else reportError(error);
  }
  if (trouble(id)?.code !== before) gameStore.changed();
}

/** @param {string} id */
async function catchUp(id) {
  await pull(id);
  for (let ledger = gameStore.update(id, settled); ledger; ledger = gameStore.update(id, settled)) {
    const errand = nextErrand(ledger);
    const { revision, batches } = ledger.known;
    const absent = batches.find((batchId) => !gameStore.batch(id, batchId));
    try {
      if (errand?.kind === "calls") await sendCalls(id, errand.round, errand.calls, revision);
      else if (errand?.kind === "check") await sendCheck(id, errand.check, errand.upTo);
      else if (errand) learn(await send(id, "POST", "/rounds", { revision }));
      else if (absent) gameStore.addBatch(id, await send(id, "GET", `/batches/${absent}`));
      else return;
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "stale")) throw error;
      if ((await pull(id)).revision === revision) throw error;
    }
  }
}

/**
 * @param {string} id
 * @returns {Promise<Game>}
 */
async function pull(id) {
  const asked = gameStore.get(id)?.known.revision;
  const known = await send(id, "GET");
  // Another tab may have learnt of something newer while this reply was on its way.
  if (gameStore.get(id)?.known.revision === asked) learn(known);
  return known;
}

/** @param {Game} known */
const learn = (known) => gameStore.update(known.id, (ledger) => ({ ...ledger, known }));

/**
 * @param {string} id
 * @param {number} round
 * @param {number[]} calls
 * @param {number} revision
 */
async function sendCalls(id, round, calls, revision) {
  /** @type {(ledger: Ledger, change: (plan: Plan) => Partial<Plan>) => Ledger} */
  const replanned = (ledger, change) =>
    ledger.plan?.round === round ? { ...ledger, plan: { ...ledger.plan, ...change(ledger.plan) } } : ledger;

  // Noted first: if the reply is lost, finding this list on the server is no disagreement.
  gameStore.update(id, (ledger) =>
    replanned(ledger, ({ bases }) => ({
      bases: bases.at(-1)?.join() === calls.join() ? bases : [...bases, calls],
    })),
  );
  try {
    const known = await send(id, "PUT", "/calls", { round, calls, revision });
    gameStore.update(id, (ledger) => replanned({ ...ledger, known }, () => ({ bases: [calls] })));
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "diploma_issued")) throw error;
    gameStore.update(id, (ledger) => {
      const mine = ledger.plan?.rounds[0] ?? [];
      const onlyUndid = sharedStart(mine, ledger.known.calls) === mine.length;
      if (!onlyUndid) return replanned(ledger, () => ({ refused: error.message }));
      toast(error.message);
      return takeTheirs(ledger);
    });
  }
}

/**
 * @param {string} id
 * @param {Check} check
 * @param {number} upTo
 */
async function sendCheck(id, check, upTo) {
  const { label, round } = check;
  const withdrawn = `El premio del cartón ${serialOf(label)} se retira`;
  try {
    const { won } = await send(id, "POST", "/check", { label, round, upTo });
    if (!won) toast(`${withdrawn}: dependía de bolas que ya no constan.`);
  } catch (error) {
    if (!(error instanceof ApiError) || error.isTemporary || error.code === "cross_site") throw error;
    await pull(id); // If it is the game or the key that failed, this throws and the check stays.
    toast(`${withdrawn}. ${error.message}`);
  }
  await pull(id);
  const sent = JSON.stringify(check);
  gameStore.update(id, (ledger) => ({
    ...ledger,
    checks: ledger.checks.filter((each) => JSON.stringify(each) !== sent),
  }));
}
