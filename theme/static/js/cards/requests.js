// The requests that bring the server and a stored card into line. Each can be repeated without harm.

import { isRefusal, request } from "../core/api.js";
import { isErasing, isPastDeadline, isVerified, make } from "./card.js";
import { deleteReviewed, isReviewed, review } from "./discarding.js";
import { merged, read } from "./replies.js";
import { takeSeat } from "./seat.js";
import * as cards from "./store.js";

/** @import { Card, Predecessor } from "./card.js" */
/** @typedef {(card: Card) => Promise<unknown>} Request */

/**
 * What the server must hear next about this card, if anything.
 * @param {Card} card
 * @returns {Request | null}
 */
export function nextRequest(card) {
  if (isErasing(card)) return forget;
  if (!card.secret) return card.discarded ? deleteReviewed : card.trouble === "unknown" ? null : register;
  if (card.replaces) return isReady(card.replaces) ? takeSeat : null;
  if (!card.discarded && !card.trouble) {
    if (card.sungMarks && (!card.completedAt || card.unsentNick !== null)) return complete;
    if (Object.keys(card.unsentMarks).length) return sendMarks;
  }
  if (card.inheritsEmail) return isReady(card.inheritsEmail) ? inheritEmail : null;
  if (card.discarded) return !isReviewed(card) ? review : hasHeir(card) ? null : deleteReviewed;
  return isWorthReviving(card) ? revive : null;
}

/**
 * Runs a request. A refusal that is known to be final is noted on the card, and any other is thrown.
 * @param {Request} send
 * @param {Card} card
 */
export async function run(send, card) {
  try {
    await send(card);
  } catch (error) {
    if (!isRefusal(error, "expired", "not_found", "forbidden")) throw error;
    // Reads of an expired card, and writes once its record has gone, are plain 404s.
    const expired = isRefusal(error, "expired") || (isRefusal(error, "not_found") && isPastDeadline(card));
    cards.update(card.id, () => ({ trouble: expired ? "expired" : "unknown" }));
  }
}

/**
 * Takes in what other devices did.
 * @param {Card} card
 */
export async function refresh(card) {
  const reply = await read(card);
  cards.update(card.id, (now) => merged(now, reply));
}

/**
 * Sends a card's bingo, or else its marks, from a page that may be about to freeze. The usual request follows
 * if the page lives, so the reply isn't needed.
 * @param {Card} card
 */
export function sendInHaste(card) {
  if (!card.secret || card.discarded || card.trouble || card.completedAt) return;
  const sent = card.sungMarks
    ? postBingo(card, null, true)
    : Object.keys(card.unsentMarks).length && patchMarks(card, true);
  if (sent) sent.catch(() => {});
}

/**
 * An old card hands things on once it has them itself, and is known to be as the player saw it.
 * @param {Predecessor} predecessor
 */
function isReady({ cardId }) {
  const old = cards.get(cardId);
  return (
    !old || !(old.replaces || old.inheritsEmail || isErasing(old) || (old.discarded && !isReviewed(old)))
  );
}

/** @param {Card} card */
const hasHeir = ({ id }) =>
  cards
    .all()
    .some((heir) => !heir.trouble && [heir.replaces?.cardId, heir.inheritsEmail?.cardId].includes(id));

/**
 * Another device discarded it without knowing what was played here, and its month isn't over.
 * @param {Card} card
 */
const isWorthReviving = (card) =>
  card.trouble === "unknown" &&
  !card.completedAt &&
  !isPastDeadline(card) &&
  (card.sungMarks !== null || Object.values(card.unsentMarks).some(Boolean));

/**
 * Makes it unregistered again, with its play and nothing else.
 * @param {Card} card
 */
async function revive({ id, formerIds, cells, marks, createdAt, expiresAt, sungMarks, sungAt, ...rest }) {
  const unsentMarks = Object.fromEntries([...marks.entries()].filter(([, mark]) => mark));
  const play = { cells, marks, unsentMarks, sungMarks, sungAt, draftNick: rest.draftNick ?? rest.unsentNick };
  cards.put(make({ id, formerIds, createdAt, expiresAt, edits: {}, ...play }));
}

/** @param {Card} card */
async function register({ id, cells }) {
  const body = { cells: cells.map((cell) => cell?.id ?? null) };
  const reply = await request("POST", "/api/cards", { body }).catch((error) =>
    isRefusal(error, "invalid") ? null : Promise.reject(error),
  );
  const card = cards.get(id);
  // A tab that can't take turns may have registered it meanwhile. This copy is then left to expire.
  if (!card || card.secret) return;
  if (reply) cards.rename(id, { ...merged(card, reply), id: reply.id, secret: reply.secret });
  else cards.put({ ...card, trouble: "unknown" });
}

/** @param {Card} card */
async function inheritEmail({ id, secret, inheritsEmail: body }) {
  await request("POST", `/api/cards/${id}/email/inherit`, { secret, body: body ?? {} }).catch(
    (error) => isRefusal(error, "expired", "not_found", "forbidden") || Promise.reject(error),
  );
  cards.update(id, () => ({ inheritsEmail: null }));
}

/** @type {(card: Card, keepalive?: boolean) => Promise<any>} */
const patchMarks = ({ id, secret, unsentMarks, trails }, keepalive) =>
  request("PATCH", `/api/cards/${id}`, { secret, body: { marks: unsentMarks, trails }, keepalive });

/** @param {Card} sent */
async function sendMarks(sent) {
  const reply = await patchMarks(sent);
  cards.update(sent.id, (card) => {
    const delivered = Object.keys(sent.unsentMarks).filter(
      (cell) => card.unsentMarks[cell] === sent.unsentMarks[cell] && !wasEditedSince(sent, card, cell),
    );
    const left = {
      unsentMarks: without(card.unsentMarks, delivered),
      trails: without(card.trails, delivered),
    };
    return merged({ ...card, ...left }, reply);
  });
}

/** @type {(card: Card, nick: string | null, keepalive?: boolean) => Promise<any>} */
const postBingo = ({ id, secret, sungMarks, trails }, nick, keepalive) =>
  request("POST", `/api/cards/${id}/complete`, {
    secret,
    body: { marks: sungMarks, nick, trails },
    keepalive,
  });

/** @param {Card} sent */
async function complete(sent) {
  const nick = sent.unsentNick;
  // A name that the server won't take must not cost the bingo.
  const reply = await postBingo(sent, nick).catch((error) =>
    isRefusal(error, "invalid") ? postBingo(sent, null) : Promise.reject(error),
  );
  cards.update(sent.id, (card) => {
    if (nick === null || card.unsentNick !== nick || wasEditedSince(sent, card, "nick"))
      return merged(card, reply);
    const overruled = nick &&
      nick !== reply.nick && { draftNick: card.draftNick ?? nick, nickOverruled: true };
    return merged({ ...card, unsentNick: null, trails: without(card.trails, ["nick"]), ...overruled }, reply);
  });
}

/** @param {Card} sent */
async function forget(sent) {
  const { id, secret, erasure } = sent;
  const trail = erasure?.trail ?? [];
  try {
    if (secret)
      await request("POST", `/api/cards/${id}/forget`, { secret, body: { trails: { nick: trail } } });
  } catch (error) {
    if (isRefusal(error, "forbidden"))
      return cards.update(id, () => ({ erasure: { trail, outcome: "refused" } }));
    if (!isRefusal(error, "not_found")) throw error; // A card that has gone has nothing left on it.
  }
  cards.update(id, (card) => ({
    nick: null,
    hasEmail: false,
    subscribed: false,
    group: null,
    groupWinner: false,
    edits: card.edits && { ...card.edits, nick: trail[trail.length - 1] },
    trails: String(card.trails.nick) === String(trail) ? without(card.trails, ["nick"]) : card.trails,
    erasure: String(card.erasure?.trail) === String(trail) ? { trail, outcome: "done" } : card.erasure,
  }));
  return isVerified(sent) && refresh(sent);
}

/** @type {(before: Card, now: Card, field: string) => boolean} */
const wasEditedSince = (before, now, field) => String(before.trails[field]) !== String(now.trails[field]);

/**
 * @template T
 * @param {Record<string, T>} record
 * @param {string[]} keys
 */
const without = (record, keys) =>
  Object.fromEntries(Object.entries(record).filter(([key]) => !keys.includes(key)));
