import { currentCard, updateLocal } from "../state/store";
import { openSaveDialog } from "./save-dialog";

/** Asks for the email again when the card before this one had gone from the server, and had taken it along. */
export function LostEmail() {
  const card = currentCard();
  return (
    <div id="lost-email" role="status">
      {card?.emailLost && !card.hasEmail && (
        <div class="notice">
          <p>Tu correo no ha pasado a este cartón. Para poder recuperarlo, escríbelo otra vez.</p>
          <div class="lesser">
            <button type="button" class="link" onClick={() => openSaveDialog(card.id)}>
              Escribir mi correo
            </button>
            <button type="button" class="link" onClick={() => updateLocal(card.id, { emailLost: false })}>
              Ahora no
            </button>
          </div>
        </div>
      )}
    </div>
  );
}
