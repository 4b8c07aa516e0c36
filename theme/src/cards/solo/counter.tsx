// Beside the card: what the player must be told.

import { Boundary } from "../../shared/boundary";
import { currentCard } from "../state/store";
import { cardStatus } from "../status-text";
import { isHalfLoaded, later } from "./loading";
import { isCovered, linkDelay } from "./opening";

const HALF_LOADED =
  "No se ha podido cargar toda la página. Puedes marcar; para lo demás, recárgala con conexión.";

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
    </>
  );
}

/** It stays in the page while empty, or a screen reader would miss its first message. */
const Notice = ({ id, text }: { id: string; text: string }) => (
  <p class="notice" id={id} role="status">
    {text}
  </p>
);
