// Discarding a card on the server: look first, and delete only the revision that was looked at.

import { isRefusal, request } from "../core/api.js";
import { merged, read } from "./replies.js";
import * as cards from "./store.js";

/** @import { Card, Seen } from "./card.js" */

/** Stands for the revision of a card that has expired or gone, and so can't change. */
const FINAL = -1;

/** @param {Card} card */
export const isReviewed = (card) => card.seen?.revision !== undefined;

/**
 * Calls the discarding off if the card holds anything that the player hadn't seen.
 * @param {Card} discarded
 */
export async function review(discarded) {
  const reply = await read(discarded).catch((error) =>
    isRefusal(error, "not_found", "forbidden") ? null : Promise.reject(error),
  );
  const card = cards.get(discarded.id);
  if (!card?.discarded) return;
  const seen = card.seen ?? { marks: card.marks, groupId: card.group?.id ?? null, hasEmail: card.hasEmail };
  if (!reply || !hasNews(card, seen, reply)) {
    cards.update(card.id, () => ({ seen: { ...seen, revision: reply?.revision ?? FINAL } }));
    return;
  }
  for (const { id, replaces } of cards.all())
    if (replaces?.cardId === card.id) cards.update(id, () => ({ replaces: null, group: null }));
  cards.put(merged({ ...card, discarded: false, seen: null, rescued: true }, reply));
}

/** @param {Card} card */
export async function deleteReviewed({ id, secret, seen }) {
  const condition = seen?.revision === FINAL ? "" : `?revision=${seen?.revision}`;
  try {
    if (secret) await request("DELETE", `/api/cards/${id}${condition}`, { secret });
  } catch (error) {
    if (isRefusal(error, "stale", "card_completed")) {
      cards.update(id, (card) => ({ seen: card.seen && { ...card.seen, revision: undefined } }));
      return;
    }
    if (!isRefusal(error, "forbidden")) throw error;
  }
  cards.remove(id);
}

/**
 * @param {Card} card
 * @param {Seen} seen
 * @param {any} reply
 */
function hasNews({ marks, unsentMarks, trails }, seen, reply) {
  /** @type {(mark: number, index: number) => boolean} */
  const isUnseen = (mark, index) => mark > 0 && mark !== seen.marks[index];
  /** @type {(index: number) => boolean} The player has edited that cell since. */
  const isOverwritten = (index) => trails[index]?.includes(reply.edits[index]) ?? index in unsentMarks;
  return (
    reply.completedAt !== null ||
    marks.some(
      (mark, index) =>
        isUnseen(mark, index) || (isUnseen(reply.marks[index], index) && !isOverwritten(index)),
    ) ||
    (reply.group !== null && reply.group.id !== seen.groupId) ||
    (reply.hasEmail && !seen.hasEmail)
  );
}
