// The page starts with what marking needs. The rest comes in a second file, and its buttons wait for it.

import { signal } from "@preact/signals";
import { currentCard } from "../state/store";
import type * as Later from "./later";

export const later = signal<typeof Later | null>(null);

const LABELS = {
  "open-diploma": "Ver mi diploma",
  "open-consolation": "Ver mi certificado",
  "share-progress": "Compartir cómo voy",
  hurry: "Se acaba el plazo: pedir pistas",
  "save-card": "Guardar mi cartón",
  remind: "Recordarme el plazo",
  "new-card": "Nuevo cartón",
  "replace-expired": "Pedir otro cartón",
  recover: "¿Ya tenías cartón?",
  "open-erase": "Borrar mis datos",
};

export type Action = keyof typeof LABELS;

function perform(action: Action) {
  const card = currentCard();
  if (card) later.value?.ACTIONS[action](card.id);
}

/** A button that acts on whichever card is in play when it is pressed. */
export const ActionButton = ({ action, look }: { action: Action; look: string }) => (
  <button
    type="button"
    id={action}
    class={look}
    data-later=""
    disabled={!later.value}
    onClick={() => perform(action)}
  >
    {LABELS[action]}
  </button>
);
