import { effect } from "@preact/signals";
import { openDialog } from "../open-dialog";
import { currentCard } from "../state/store";

/** Opens the diploma of a bingo that is sung while its card is in view, unless another dialog is open. */
export function startCelebrating() {
  let unsungId: string | null = null;
  effect(() => {
    const card = currentCard();
    const isFresh = card?.sungMarks && unsungId && [card.id, ...card.formerIds].includes(unsungId);
    unsungId = card && !card.sungMarks ? card.id : null;
    if (isFresh && !document.querySelector("dialog[open]"))
      openDialog({ name: "diploma", cardId: card.id, withFanfare: true });
  });
}
