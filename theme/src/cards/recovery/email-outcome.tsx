import { nameOf } from "../held-text";
import { cardById } from "../state/store";
import { emailOutcome, isForShownForm } from "./saving-email";

/** What came of saving an email, for a player who closed the dialog without waiting. */
export function EmailOutcome() {
  const outcome = emailOutcome.value;
  const card = cardById(outcome?.cardId);
  return (
    <p class="notice" id="email-outcome" role="status">
      {outcome && card && !isForShownForm(outcome) && `Sobre el ${nameOf(card)}: ${outcome.message}`}
    </p>
  );
}
