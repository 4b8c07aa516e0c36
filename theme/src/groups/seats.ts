// The seats that this device holds: which card has each, and the note that is kept about it.

import { batch, effect } from "@preact/signals";
import { type Card, isErasing, isFrozen, isLocked } from "../cards/state/card";
import { dropGroupNote, groupNote, groupNotes, putGroupNote } from "../cards/state/group-notes";
import { noteSeat } from "../cards/state/seats";
import { allCards } from "../cards/state/store";
import { sync } from "../cards/state/sync";
import { invalid } from "../shared/api";
import { ending } from "./race-text";

/** A member whose card has expired keeps the seat, out of the race. */
export const isResting = (card: Card) => isFrozen(card) || card.trouble === "expired";

/** The card that holds this device's seat. While it has `seatComesFrom`, the seat is still on its way to it. */
export function holder(groupId: string): Card | null {
  const cards = allCards()
    .filter((card) => card.group?.id === groupId)
    .filter((card) => !(card.discarded || card.trouble === "unknown" || isLocked(card) || isErasing(card)));
  return cards.filter((card) => card.seatComesFrom).at(-1) ?? cards.at(-1) ?? null;
}

/** The card in whose name a member acts. If the seat is on its way to a new card, that is sent first. */
export async function actingCard(groupId: string) {
  const before = holder(groupId);
  if (before?.seatComesFrom || before?.isReplacingKey) await sync();
  const [card, note] = [holder(groupId), groupNote(groupId)];
  if (!card) throw invalid(note ? ending(note) : "Ya no estás en este grupo.");
  if (card.isReplacingKey) throw invalid("Espera a que termine el cambio de tu enlace privado.");
  return card;
}

/** Keeps a note of each seat, so that the player can be told when it has gone. */
export const startNotingSeats = () => effect(noteSeats);

function noteSeats() {
  const cards = allCards();
  // Erasing a card's data also takes its alias off this device.
  const isErasure = cards.some(isErasing);
  if (isErasure) for (const { id } of groupNotes()) if (!holder(id)) dropGroupNote(id);
  for (const card of cards) {
    const { group, seatComesFrom } = card;
    if (!group || card.discarded || isLocked(card)) continue;
    const [note, seated] = [groupNote(group.id), holder(group.id)];
    // A card that lost its seat before it was ever noted still leaves a note, once.
    if (seated ? seated.id !== card.id : note || isErasure) continue;
    const { id, name, alias } = group;
    const cardId = seatComesFrom ? (note?.cardId ?? seatComesFrom) : card.id;
    putGroupNote({ ...(!note?.ending && note), id, name, alias, cardId, ending: null });
  }
}

export function unseatCards(groupId: string) {
  for (const { id, group } of allCards()) if (group?.id === groupId) noteSeat(id, null);
}

/** For a seat that the player has given up, and so needs no explaining. */
export const forgetSeat = (groupId: string) =>
  batch(() => {
    unseatCards(groupId);
    dropGroupNote(groupId);
  });
