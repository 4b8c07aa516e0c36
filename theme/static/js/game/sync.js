// Runs the cards' errands one at a time, and keeps trying while the server is away.

import { ApiError } from "../core/api.js";
import { nextErrand, refresh, run } from "./errands.js";
import * as shelf from "./shelf.js";

const FIRST_RETRY = 1000;
const SLOWEST_RETRY = 15_000;

let queue = Promise.resolve();
let retryIn = FIRST_RETRY;
let retryTimer = 0;
let behind = false;
const progress = new EventTarget();

/** Whether the last try failed, leaving something for the server to hear. */
export const isBehind = () => behind;

/** @param {() => void} listener Called after each try. */
export const onProgress = (listener) => progress.addEventListener("progress", listener);

/**
 * Sends all that is waiting.
 * @param {{pull?: boolean}} [options] With `pull`, it also takes in what other devices did.
 * @returns {Promise<void>} Settles after one try, whether or not the server answered.
 */
export function sync({ pull = false } = {}) {
  // Tabs take turns where they can: plain HTTP has no locks, and blocked storage refuses them.
  const work = () => catchUp(pull);
  queue = queue.then(() => navigator.locks?.request("evbingo.sync", work).catch(work) ?? work());
  return queue;
}

/**
 * For what can't be done offline. Rejects with an ApiError that says why, if the card isn't registered.
 * @param {shelf.Card | null} card
 * @returns {Promise<shelf.Card>} The card, under the server's id.
 */
export async function knownToServer(card) {
  if (card && !card.secret) await sync();
  const known = card && shelf.get(card.id);
  if (known && shelf.isRegistered(known) && !shelf.isFrozen(known)) return known;
  throw known && !known.trouble && !known.secret
    ? new ApiError(
        "unreachable",
        "Tu cartón aún está sin registrar. Inténtalo de nuevo cuando vuelva la conexión.",
        0,
      )
    : new ApiError("not_found", "Este cartón ha caducado o no consta en el registro. Pide uno nuevo.", 404);
}

export function startSync() {
  let due = false;
  shelf.onChange(() => {
    if (due || behind || !waiting()) return;
    due = true;
    sync().then(() => {
      due = false;
      if (!behind && waiting()) sync();
    });
  });
  const resume = () => document.hidden || sync({ pull: true });
  for (const event of ["online", "focus"]) addEventListener(event, resume);
  document.addEventListener("visibilitychange", resume);
  sync({ pull: true });
}

const waiting = () => shelf.all().find(nextErrand);

/** @param {boolean} pull */
async function catchUp(pull) {
  clearTimeout(retryTimer);
  try {
    const card = shelf.current();
    for (let next = waiting(); next; next = waiting()) await run(nextErrand(next) ?? refresh, next);
    if (pull && card?.secret) await run(refresh, shelf.get(card.id) ?? card);
    retryIn = FIRST_RETRY;
  } catch (error) {
    if (!(error instanceof ApiError)) reportError(error);
    if (waiting()) retryTimer = setTimeout(sync, retryIn, { pull });
    retryIn = Math.min(retryIn * 2, SLOWEST_RETRY);
  }
  behind = retryIn > FIRST_RETRY && Boolean(waiting());
  progress.dispatchEvent(new Event("progress"));
}
