import { useState } from "preact/hooks";
import * as storage from "../../shared/storage";
import { owner } from "../page-words";
import { EmailForm } from "../recovery/email-form";
import type { Card } from "../state/card";

/** The owner's newsletter, unless this device had already subscribed. */
export function NewsletterOffer({ card }: { card: Card }) {
  const [wasSubscribed] = useState(() => storage.read("newsletter") !== null);
  if (wasSubscribed) return null;
  return (
    <EmailForm
      id="newsletter-form"
      class="sheet"
      card={card}
      fieldId="newsletter-email"
      label="Correo para el boletín"
      action="Apuntarme"
      onlyToSubscribe
    >
      <h3>El boletín de {owner().name}</h3>
    </EmailForm>
  );
}
