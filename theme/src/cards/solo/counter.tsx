// Beside the card: what the player must be told, and what they can do next.

import { signal } from "@preact/signals";
import { Boundary } from "../../shared/boundary";
import type { Card } from "../state/card";
import { currentCard } from "../state/store";
import { cardStatus } from "../status-text";
import { ActionButton, later } from "./action-button";
import { offersFor } from "./offers";
import { isCovered, linkDelay } from "./opening";
import "./counter.css";

const HALF_LOADED =
  "No se ha podido cargar toda la página. Puedes marcar; para lo demás, recárgala con conexión.";

// Safari, and so every browser on iOS, erases a site's storage after a week away. Browsers inside apps keep
// theirs apart from the phone's own.
const FORGETFUL = /iPhone|iPad|^(?!.*(Chrome|Android)).*Safari|; wv\)|Instagram|FBA[NV]|Telegram|Twitter/;
const mayForget = () =>
  FORGETFUL.test(navigator.userAgent) && !matchMedia("(display-mode: standalone)").matches;

export const isHalfLoaded = signal(false);

export function Counter() {
  const card = currentCard();
  const Notices = later.value?.Notices;
  if (!card) return null;
  const warnings = [...(later.value?.heldWarnings(card) ?? []), cardStatus(card)].filter(Boolean);
  return (
    <>
      <Notice id="standing" text={warnings.join("\n")} />
      <Notice id="link-waiting" text={isCovered() ? "" : linkDelay()} />
      <Notice id="half-loaded" text={isHalfLoaded.value ? HALF_LOADED : ""} />
      <Boundary>{Notices && <Notices />}</Boundary>
      <Actions card={card} />
    </>
  );
}

/** It stays in the page while empty, or a screen reader would miss its first message. */
const Notice = ({ id, text }: { id: string; text: string }) => (
  <p class="notice" id={id} role="status">
    {text}
  </p>
);

/** The buttons are one keyed list, so a button that stops leading is still there for its dialog to refocus. */
function Actions({ card }: { card: Card }) {
  const { lead, reason, others } = offersFor(card, mayForget());
  return (
    <div id="actions" class="lesser" inert={isCovered()}>
      {[
        lead && <ActionButton key={lead} action={lead} look="button primary" />,
        <p key="reason" class="hint centred" id="lead-reason">
          {reason}
        </p>,
        ...others.map((action) => <ActionButton key={action} action={action} look="link" />),
      ]}
    </div>
  );
}
