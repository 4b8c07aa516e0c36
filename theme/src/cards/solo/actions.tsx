// The buttons that act on the card in play.

import { toast } from "../../shared/toast";
import { openDialog } from "../open-dialog";
import { offerNewCard } from "../recovery/new-card";
import { openSaveDialog } from "../recovery/save-dialog";
import { askForClues, shareProgress } from "../sharing/progress";
import { isFrozen } from "../state/card";
import { cardById, currentCard } from "../state/store";
import { focusCard } from "./held-cards";
import { offersFor } from "./offers";
import { isCovered } from "./opening";
import "./actions.css";

const ACTIONS = {
  "open-diploma": ["Ver mi diploma", (cardId) => openDialog({ name: "diploma", cardId })],
  "open-consolation": ["Ver mi certificado", (cardId) => openDialog({ name: "consolation", cardId })],
  "share-progress": ["Compartir cómo voy", shareProgress],
  hurry: ["Se acaba el plazo: pedir pistas", askForClues],
  "save-card": ["Guardar mi cartón", openSaveDialog],
  remind: ["Recordarme el plazo", (cardId) => openDialog({ name: "reminder", cardId })],
  "new-card": ["Nuevo cartón", replaceCard],
  recover: ["¿Ya tenías cartón?", () => openDialog({ name: "recover" })],
  "open-erase": ["Borrar mis datos", (cardId) => openDialog({ name: "erase", cardId })],
} satisfies Record<string, [label: string, perform: (cardId: string) => unknown]>;

export type Action = keyof typeof ACTIONS;

// Safari, and so every browser on iOS, erases a site's storage after a week away. Browsers inside apps keep
// theirs apart from the phone's own.
const FORGETFUL = /iPhone|iPad|^(?!.*(Chrome|Android)).*Safari|; wv\)|Instagram|FBA[NV]|Telegram|Twitter/;
const mayForget = () =>
  FORGETFUL.test(navigator.userAgent) && !matchMedia("(display-mode: standalone)").matches;

/** It acts on whichever card is in play when it is pressed. */
export function ActionButton({ action, look }: { action: Action; look: string }) {
  const [label, perform] = ACTIONS[action];
  function press() {
    const card = currentCard();
    if (card) perform(card.id);
  }
  return (
    <button type="button" id={action} class={look} onClick={press}>
      {label}
    </button>
  );
}

/** The buttons are one keyed list, so a button that stops leading is still there for its dialog to refocus. */
export function Actions() {
  const card = currentCard();
  if (!card) return null;
  const { lead, reason, others } = offersFor(card, mayForget());
  return (
    <div id="actions" class="lesser" inert={isCovered()}>
      {[
        lead && <ActionButton key={lead} action={lead} look="button primary" />,
        reason && (
          <p key="reason" class="hint centred" id="lead-reason">
            {reason}
          </p>
        ),
        ...others.map((action) => <ActionButton key={action} action={action} look="link" />),
      ]}
    </div>
  );
}

async function replaceCard(id: string) {
  if (!(await offerNewCard(id))) return;
  const old = cardById(id);
  const kept = old && isFrozen(old) ? " El certificado queda en «Tus otros cartones»." : "";
  toast(`Cartón nuevo. Tienes un mes.${kept}`);
  focusCard();
}
