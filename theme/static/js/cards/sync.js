// Sends the cards' requests one at a time, keeps trying while the server is away, and follows other devices.

import { ApiError } from "../core/api.js";
import { poll } from "../core/poll.js";
import { inTurn } from "../core/turns.js";
import { isErasing, isFrozen, isRegistered, isSaved } from "./card.js";
import { openLink, waitingLinks } from "./links.js";
import { sing } from "./moves.js";
import { nextRequest, refresh, run, sendInHaste } from "./requests.js";
import * as cards from "./store.js";

/** @import { Card } from "./card.js" */

const FIRST_RETRY = 1000;
const SLOWEST_RETRY = 15_000;
// Each look costs money, and a card whose link was never shown is on one device only, so only the others are
// watched closely. tests/bench/usage.py prices this pace.
const FOLLOWING = { fastest: 9000, slowest: 120_000, backOff: 7 };
const CLOSE_WATCH = 180_000;
const SHORT_WAIT = 2500;
const LONGEST_PAUSE = 60_000; // A limit on some other request must not cost a bingo its month.

let queue = Promise.resolve();
let retryIn = FIRST_RETRY;
let retryTimer = 0;
let notBefore = 0;
let behind = false;
/** Whether a try is queued or under way that will still see any change. */
let expected = false;
/** @type {Set<string>} The cards to read in the next try. */
const wanted = new Set();
const progress = new EventTarget();

/** Whether the last try failed, leaving something for the server to hear. */
export const isBehind = () => behind;

/** @param {() => void} listener Called after any change to a card, and after each try. */
export function onNews(listener) {
  cards.onChange(listener);
  progress.addEventListener("progress", listener);
}

/**
 * Sends all that is waiting.
 * @param {{pull?: string}} [options] The id of a card for which to take in what other devices did.
 * @returns {Promise<void>} Settles after one try, whether or not the server answered.
 */
export function sync({ pull } = {}) {
  if (pull) wanted.add(pull);
  expected = true;
  queue = queue.then(() => inTurn("evbingo.sync", catchUp));
  return queue;
}

/**
 * Brings a card up to date before a decision, but doesn't keep the player waiting on a bad connection.
 * @param {string} id
 * @returns {Promise<unknown>}
 */
export const freshen = (id) =>
  Promise.race([sync({ pull: id }), new Promise((go) => setTimeout(go, SHORT_WAIT))]);

/**
 * For what can't be done offline. Rejects with an ApiError that says why, if the server can't act on the card.
 * @param {Card | null} card
 * @returns {Promise<Card>} The card, under the server's id.
 */
export async function knownToServer(card) {
  if (card && (!card.secret || isErasing(card))) await sync();
  const known = cards.get(card?.id);
  if (known && !known.trouble && (!known.secret || isErasing(known)))
    throw new ApiError("unreachable", "Para eso hace falta conexión. Prueba cuando vuelva la cobertura.", 0);
  if (known && isRegistered(known) && !isFrozen(known)) return known;
  throw new ApiError("not_found", "Este cartón ha caducado o no consta en el registro. Pide uno nuevo.", 404);
}

/** @param {{follow?: boolean}} [options] With `follow`, the page shows the current card, and keeps it fresh. */
export function startSync({ follow = false } = {}) {
  cards.onChange(() => {
    if (!expected && waiting([])) sync();
  });
  const resume = () => {
    // A card that was set aside may have been played, or sung, somewhere else.
    for (const card of cards.all()) if (!card.completedAt && !card.trouble) wanted.add(card.id);
    sync({ pull: cards.current()?.id });
  };
  addEventListener("online", resume);
  addEventListener("pagehide", leave);
  document.addEventListener("visibilitychange", () => (document.hidden ? leave() : resume()));
  singAll(); // The page may have died between the sixth mark and its bingo.
  resume();
  if (follow) followCurrent();
}

/** A phone that is locked may not run this page again in time. */
function leave() {
  singAll();
  for (const card of cards.all()) sendInHaste(card);
}

function singAll() {
  for (const { id } of cards.all()) sing(id);
}

function followCurrent() {
  const look = async () => {
    const card = cards.current();
    if (!card || !isRegistered(card) || expected) return false;
    await sync({ pull: card.id });
    return String(cards.get(card.id)?.marks) !== String(card.marks);
  };
  const isShared = () => cards.all().some(isSaved);
  const following = poll(look, { ...FOLLOWING, patience: () => (isShared() ? CLOSE_WATCH : 0) });
  const wake = () => isShared() && following.wake();
  cards.onChange(wake);
  for (const event of ["pointerdown", "keydown"]) addEventListener(event, wake);
  addEventListener("focus", following.now);
}

/**
 * @param {string[]} refused The cards and links to pass over.
 * @returns {{subject: string, send: () => Promise<void>} | null}
 */
function waiting(refused) {
  const link = waitingLinks().find((key) => !refused.includes(key));
  if (link) return { subject: link, send: () => openLink(link) };
  for (const card of cards.all()) {
    const request = !refused.includes(card.id) && nextRequest(card);
    if (request) return { subject: card.id, send: () => run(request, card) };
  }
  return null;
}

function nextRead() {
  for (const id of wanted) {
    wanted.delete(id);
    const card = cards.get(id);
    if (card?.secret && !card.discarded) return { subject: card.id, send: () => run(refresh, card) };
  }
  return null;
}

async function catchUp() {
  clearTimeout(retryTimer);
  /** @type {string[]} */
  const refused = [];
  expected = true;
  while (performance.now() >= notBefore) {
    const next = waiting(refused) ?? nextRead();
    if (!next) break;
    try {
      await next.send();
    } catch (error) {
      if (!(error instanceof ApiError)) reportError(error);
      else if (error.isTemporary) {
        notBefore = performance.now() + Math.min(error.retryAfter, LONGEST_PAUSE);
        break;
      }
      // A refusal that we don't know may pass, and must not hold up the other cards meanwhile.
      refused.push(next.subject);
    }
  }
  expected = false;
  behind = waiting([]) !== null;
  if (behind) retryTimer = setTimeout(sync, Math.max(retryIn, notBefore - performance.now()));
  retryIn = behind ? Math.min(retryIn * 2, SLOWEST_RETRY) : FIRST_RETRY;
  progress.dispatchEvent(new Event("progress"));
}
