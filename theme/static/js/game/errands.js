// The requests that bring the server and a stored card into line. Each can be repeated without harm.

import { ApiError, request } from "../core/api.js";
import * as shelf from "./shelf.js";

/** @import { Card } from "./shelf.js" */

/**
 * What the server must hear next about this card, if anything.
 * @param {Card} card
 * @returns {((card: Card) => Promise<void>) | null}
 */
export function nextErrand(card) {
  if (card.secret && card.replaces && !card.trouble) return takeSeat;
  if (card.discarded) return hasHeir(card) ? null : discard;
  if (card.trouble) return null;
  if (!card.secret) return register;
  if (card.sungMarks && (!card.completedAt || card.unsentNick !== null)) return complete;
  return Object.keys(card.unsentMarks).length ? sendMarks : null;
}

/**
 * Discarding a card gives up its seat, so that waits for the card that is to take it.
 * @param {Card} card
 */
const hasHeir = (card) => shelf.all().some((heir) => heir.replaces?.cardId === card.id && !heir.trouble);

/**
 * Runs an errand. A refusal that is final is noted on the card; one that may pass is thrown.
 * @param {(card: Card) => Promise<void>} errand
 * @param {Card} card
 */
export async function run(errand, card) {
  try {
    await errand(card);
  } catch (error) {
    if (!(error instanceof ApiError) || error.isTemporary) throw error;
    if (card.discarded) return shelf.remove(card.id);
    // Reads of an expired card, and writes once its record has gone, are plain 404s.
    const expired = error.code === "expired" || (error.code === "not_found" && shelf.isPastDeadline(card));
    shelf.update(card.id, () => ({ trouble: expired ? "expired" : "unknown" }));
  }
}

/**
 * Takes in what other devices did.
 * @param {Card} card
 */
export async function refresh({ id, secret }) {
  const reply = await request("GET", `/api/cards/${id}`, { secret });
  shelf.update(id, (card) => merged(card, reply));
}

/**
 * The server's view of a card, under whatever it has yet to hear.
 * @param {Card} card
 * @param {any} reply
 * @returns {Card}
 */
export function merged(card, reply) {
  const { cells, createdAt, expiresAt, completedAt, honorific, nick } = reply;
  return {
    ...card,
    ...{ cells, createdAt, expiresAt, completedAt, honorific, nick },
    marks: card.marks.map((_, index) => card.unsentMarks[index] ?? reply.marks[index]),
    sungMarks: reply.sungMarks ?? card.sungMarks,
    sungAt: completedAt ?? card.sungAt,
    group: reply.group === undefined || card.replaces ? card.group : reply.group,
    groupWinner: reply.groupWinner ?? card.groupWinner,
    hasEmail: reply.hasEmail ?? card.hasEmail,
    trouble: null,
  };
}

/** @param {Card} dealt */
async function register(dealt) {
  if (shelf.isPastDeadline(dealt)) return shelf.update(dealt.id, () => ({ trouble: "expired" }));
  const cells = dealt.cells.map((cell) => cell?.id ?? null);
  const reply = await request("POST", "/api/cards", { body: { cells } });
  const card = shelf.get(dealt.id);
  // Another tab may have registered it meanwhile. This copy is then left to expire.
  if (card) shelf.rename(dealt.id, { ...merged(card, reply), id: reply.id, secret: reply.secret });
}

/** @param {Card} card */
async function takeSeat({ id, secret, group, replaces }) {
  const body = { cardId: id, alias: group?.alias, replaces };
  // The group may have closed, or removed the old card. The new one then plays on by itself.
  const seated = await request("POST", `/api/groups/${group?.id}/members`, { secret, body }).catch((error) =>
    error.isTemporary ? Promise.reject(error) : null,
  );
  if (seated && replaces) shelf.update(replaces.cardId, () => ({ group: null }));
  shelf.update(id, () => ({ replaces: null, group: seated && group }));
}

/** @param {Card} card */
async function sendMarks({ id, secret, unsentMarks: sent }) {
  const reply = await request("PATCH", `/api/cards/${id}`, { secret, body: { marks: sent } });
  shelf.update(id, (card) => {
    const newer = Object.entries(card.unsentMarks).filter(([index, mark]) => sent[index] !== mark);
    return merged({ ...card, unsentMarks: Object.fromEntries(newer) }, reply);
  });
}

/** @param {Card} card */
async function complete({ id, secret, sungMarks, unsentNick: sent }) {
  /** @param {string | null} nick */
  const sing = (nick) =>
    request("POST", `/api/cards/${id}/complete`, {
      secret,
      body: { marks: sungMarks, nick: nick ?? undefined },
    });
  // A nick that the server won't take must not cost the bingo.
  const reply = await sing(sent).catch((error) =>
    error.code === "invalid" ? sing(null) : Promise.reject(error),
  );
  shelf.update(id, (card) => ({
    ...merged(card, reply),
    unsentNick: card.unsentNick === sent ? null : card.unsentNick,
  }));
}

/** @param {Card} card */
async function discard({ id, secret }) {
  if (secret) await request("DELETE", `/api/cards/${id}`, { secret });
  shelf.remove(id);
}
