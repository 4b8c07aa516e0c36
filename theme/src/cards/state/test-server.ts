// For unit tests: a card to play with, and a network whose replies the test writes.

import { vi } from "vitest";
import { takeNewCard } from "./actions";
import type { Card } from "./card";
import { nextRequest } from "./next-request";
import type { CardReply } from "./saved-card";
import { adoptCard } from "./seats";
import { cardById, currentCard, savedCard } from "./store";

export const POOL = [..."abcdef"].map((id) => ({ id, text: `Situación ${id}` }));
export const ID = "7kq3m9xa";
/** The cells of the sample card that have a situation. */
const FILLED = [0, 1, 4, 6, 10, 11];

export const marksOf = (...marks: CardReply["marks"]) =>
  Array.from({ length: 12 }, (_, cell) => marks[FILLED.indexOf(cell)] ?? 0);

export const reply = (fields: Partial<CardReply> = {}): CardReply => ({
  id: ID,
  cells: Array.from({ length: 12 }, (_, cell) => POOL[FILLED.indexOf(cell)] ?? null),
  marks: marksOf(),
  createdAt: new Date().toISOString(),
  expiresAt: new Date(Date.now() + 30 * 86_400_000).toISOString(),
  completedAt: null,
  sungMarks: null,
  honorific: null,
  feminine: false,
  title: null,
  nick: null,
  ...fields,
});

export const completed = (fields: Partial<CardReply> = {}) => {
  const marks = marksOf(1, 1, 1, 1, 1, 1);
  return reply({
    marks,
    sungMarks: marks,
    completedAt: new Date().toISOString(),
    expiresAt: null,
    ...fields,
  });
};

export const hold = (card: CardReply) => adoptCard(card, "secret");

export function held(id = ID): Card {
  const card = cardById(id);
  if (!card) throw new Error(`There is no card ${id}`);
  return card;
}

/** Replaces the current card, and returns the id of the new one. */
export function replaceCard() {
  takeNewCard(POOL, currentCard());
  return held(currentCard()?.id).id;
}

export function hasRequest(id = ID) {
  const saved = savedCard(id);
  return saved !== null && nextRequest(saved) !== null;
}

/**
 * Sends the card's next request and gives it this answer: a reply, a refusal, or null for a 204. `meanwhile` runs
 * while the request is in flight. Returns what was sent.
 */
export async function exchange(answer: object | null, { id = ID, meanwhile = () => {} } = {}) {
  const sent: { request: string; body: unknown }[] = [];
  vi.stubGlobal("fetch", async (url: string, { method, body }: { method: string; body?: string }) => {
    sent.push({ request: `${method} ${url}`, body: body && JSON.parse(body) });
    meanwhile();
    if (!answer) return new Response(null, { status: 204 });
    return Response.json(answer, { status: "error" in answer ? 409 : 200 });
  });
  const saved = savedCard(id);
  await (saved && nextRequest(saved))?.();
  return sent[0];
}
