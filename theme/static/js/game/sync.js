// Runs the cards' errands one at a time, and keeps trying while the server is away.

import { ApiError } from "../core/api.js";
import { inTurn } from "../core/turns.js";
import { nextErrand, refresh, run } from "./errands.js";
import * as shelf from "./shelf.js";

const FIRST_RETRY = 1000;
const SLOWEST_RETRY = 15_000;

let queue = Promise.resolve();
let retryIn = FIRST_RETRY;
let retryTimer = 0;
let behind = false;
/** Whether a try is queued or under way that will still see any change. */
let expected = false;
const progress = new EventTarget();

/** Whether the last try failed, leaving something for the server to hear. */
export const isBehind = () => behind;

/** @param {() => void} listener Called after each try. */
export const onProgress = (listener) => progress.addEventListener("progress", listener);

/**
 * Sends all that is waiting.
 * @param {{pull?: string}} [options] The id of a card for which to take in what other devices did.
 * @returns {Promise<void>} Settles after one try, whether or not the server answered.
 */
export function sync({ pull } = {}) {
  expected = true;
  queue = queue.then(() => inTurn("evbingo.sync", () => catchUp(pull)));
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
    ? new ApiError("unreachable", "Tu cartón aún está sin registrar. Prueba cuando vuelva la conexión.", 0)
    : new ApiError("not_found", "Este cartón ha caducado o no consta en el registro. Pide uno nuevo.", 404);
}

export function startSync() {
  shelf.onChange(() => {
    // While the server is away, the retry timer sets the pace.
    if (!behind && !expected && waiting()) sync();
  });
  const resume = () => {
    const card = shelf.current();
    sync({ pull: card?.secret && !document.hidden ? card.id : undefined });
  };
  for (const event of ["online", "focus"]) addEventListener(event, resume);
  document.addEventListener("visibilitychange", resume);
  resume();
}

function waiting() {
  for (const card of shelf.all()) {
    const errand = nextErrand(card);
    if (errand) return { errand, card };
  }
  return null;
}

/** @param {string | undefined} pull */
async function catchUp(pull) {
  clearTimeout(retryTimer);
  try {
    for (let next = waiting(); next; next = waiting()) await run(next.errand, next.card);
    expected = false;
    const card = shelf.get(pull ?? null);
    if (card?.secret) await run(refresh, card);
    behind = false;
  } catch (error) {
    if (!(error instanceof ApiError)) reportError(error);
    expected = false;
    behind = waiting() !== null;
  }
  if (behind) retryTimer = setTimeout(sync, retryIn, { pull });
  retryIn = behind ? Math.min(retryIn * 2, SLOWEST_RETRY) : FIRST_RETRY;
  progress.dispatchEvent(new Event("progress"));
}
