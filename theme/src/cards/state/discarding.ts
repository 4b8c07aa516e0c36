// Discarding a card takes two requests: read it, and then delete only the revision that was read.

import { batch } from "@preact/signals";
import { isRefusal, orNullIfRefused, request } from "../../shared/api";
import { CLEAN, type Mark } from "../rules/card";
import { type Card, shown } from "./card";
import { readCard, takeReply } from "./replies";
import type { CardReply, SavedCard } from "./saved-card";
import { markStep, type Seen, type StepOf, stepOf, withoutKinds } from "./steps";
import { allCards, remove, savedCard, updateLocal, updatePending } from "./store";

type Discard = StepOf<"discard">;

/** Calls the discard off if the card holds anything that the player hadn't seen. */
export async function checkDiscard(card: Card) {
  const reply = await orNullIfRefused(readCard(card), "not_found", "forbidden");
  const saved = savedCard(card.id);
  const step = saved && stepOf(saved.pending, "discard");
  if (!step) return;
  if (reply && hasNews(saved, step.seen, reply)) rescue(card.id, reply);
  else setChecked(card.id, { revision: reply?.revision ?? null });
}

export async function deleteCard({ id, secret }: Card, { checked }: Discard) {
  const revision = checked?.revision ?? null;
  const url =
    revision === null ? (`/api/cards/${id}` as const) : (`/api/cards/${id}?revision=${revision}` as const);
  try {
    if (secret) await request("DELETE", url, { secret });
  } catch (error) {
    if (isRefusal(error, "stale", "card_completed")) return setChecked(id, null);
    if (!isRefusal(error, "forbidden")) throw error;
  }
  remove(id);
}

const setChecked = (id: string, checked: Discard["checked"]) =>
  updatePending(id, (pending) =>
    pending.map((step) => (step.kind === "discard" ? { ...step, checked } : step)),
  );

/** The card stays, and so it keeps the seat that a new card was going to take. */
function rescue(id: string, reply: CardReply) {
  batch(() => {
    for (const heir of allCards().filter((card) => card.seatComesFrom === id))
      updatePending(heir.id, (pending) => withoutKinds(pending, "takeSeat"));
    updatePending(id, (pending) => withoutKinds(pending, "discard"));
    updateLocal(id, { rescued: true });
    takeReply(id, reply);
  });
}

function hasNews(saved: SavedCard, seen: Seen, reply: CardReply) {
  const isUnseen = (mark: Mark, cell: number) => mark !== CLEAN && mark !== seen.marks[cell];
  const wasReplacedHere = (cell: number) => {
    const trail = markStep(saved.pending, cell)?.trail;
    return trail !== undefined && (trail.length === 0 || trail.includes(reply.edits?.[cell] ?? ""));
  };
  const hasUnseenMarks =
    shown(saved).marks.some(isUnseen) ||
    reply.marks.some((mark, cell) => isUnseen(mark, cell) && !wasReplacedHere(cell));
  return (
    reply.completedAt !== null ||
    (hasUnseenMarks && !reply.expired) ||
    Boolean(reply.group && reply.group.id !== seen.groupId) ||
    Boolean(reply.hasEmail && !seen.hasEmail)
  );
}
