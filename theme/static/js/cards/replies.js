// Takes the server's view of a card into the device's.

import { request } from "../core/api.js";
import { isBingo } from "../rules/card.js";
import { hasPersonalData } from "./card.js";
import { sung } from "./moves.js";

/** @import { Card } from "./card.js" */

/**
 * @param {Pick<Card, "id" | "secret">} card
 * @returns {Promise<any>}
 */
export const read = ({ id, secret }) => request("GET", `/api/cards/${id}`, { secret });

/**
 * The server's view, under whatever it has yet to hear.
 * @param {Card} card
 * @param {any} reply
 * @returns {Card}
 */
export function merged(card, reply) {
  const { cells, createdAt, expiresAt, completedAt, honorific, nick } = reply;
  const next = {
    ...card,
    ...{ cells, createdAt, expiresAt, completedAt, honorific, nick },
    marks: card.marks.map((_, index) => card.unsentMarks[index] ?? reply.marks[index]),
    sungMarks: reply.sungMarks ?? card.sungMarks,
    sungAt: completedAt ?? card.sungAt,
    eventTitle: reply.event?.title ?? null,
    edits: reply.edits ?? card.edits,
    group: reply.group === undefined || card.replaces ? card.group : reply.group,
    groupWinner: reply.groupWinner ?? card.groupWinner,
    hasEmail: Boolean(card.inheritsEmail) || (reply.hasEmail ?? card.hasEmail),
    trouble: null,
  };
  if (next.erasure?.outcome === "done" && hasPersonalData(next)) next.erasure = null;
  // Two devices' marks can add up to a bingo that neither has seen.
  return isBingo(card.marks) ? next : { ...next, ...sung(next) };
}
