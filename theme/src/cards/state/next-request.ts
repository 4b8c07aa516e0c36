// Chooses which of a card's pending steps to send next.

import { CLEAN } from "../rules/card";
import { isPastDeadline, shown } from "./card";
import { checkDiscard, deleteCard } from "./discarding";
import { register, sendBingo, sendErasure, sendMarks, sendNewKey, startOver, takeEmail } from "./requests";
import type { SavedCard } from "./saved-card";
import { takeSeat } from "./seats";
import { type Kind, type OldCard, type Step, stepOf } from "./steps";
import { savedCard, savedCards } from "./store";

/**
 * Null if there is nothing to send, or if the card is waiting for another one. Steps don't go in the order in which
 * they were made: a new key comes first, then an erasure, and a seat comes before the bingo that may win its race.
 */
export function nextRequest(saved: SavedCard): (() => Promise<void>) | null {
  const card = shown(saved);
  const step = <K extends Kind>(kind: K) => stepOf(saved.pending, kind);
  const [erase, seat, email, discard] = [step("erase"), step("takeSeat"), step("takeEmail"), step("discard")];
  const newKey = step("newKey");

  if (newKey) return () => sendNewKey(card, newKey);
  if (erase) return () => sendErasure(card, erase);
  if (!card.secret && discard) return () => deleteCard(card, discard);
  if (!card.secret) return card.trouble ? null : () => register(card);
  if (seat) return canHandOn(seat.from) ? () => takeSeat(card, seat) : null;
  if (!discard && !card.trouble) {
    if (card.sungMarks && (step("bingo") || step("name") || step("gender"))) return () => sendBingo(saved);
    if (step("mark")) return () => sendMarks(saved);
  }
  if (email) return canHandOn(email.from) ? () => takeEmail(card, email) : null;
  if (discard && !discard.checked) return () => checkDiscard(card);
  if (discard) return hasHeir(card.id) ? null : () => deleteCard(card, discard);
  // Another device discarded the card without knowing what was being played here.
  const wasLost = card.trouble === "unknown" && !isPastDeadline(card) && saved.pending.some(isPlay);
  return wasLost ? () => startOver(card) : null;
}

const isPlay = (step: Step) => step.kind === "bingo" || (step.kind === "mark" && step.mark !== CLEAN);

const isHandover = (step: Step) => step.kind === "takeSeat" || step.kind === "takeEmail";

/** An old card hands things on once it has them itself, and once it is certain that it is to be discarded. */
const canHandOn = ({ cardId }: OldCard) =>
  !savedCard(cardId)?.pending.some(
    (step) =>
      isHandover(step) ||
      step.kind === "erase" ||
      step.kind === "newKey" ||
      (step.kind === "discard" && !step.checked),
  );

const hasHeir = (id: string) =>
  savedCards().some(
    ({ trouble, pending }) => !trouble && pending.some((step) => isHandover(step) && step.from.cardId === id),
  );
