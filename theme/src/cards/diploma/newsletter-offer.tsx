import { useLayoutEffect, useState } from "preact/hooks";
import * as storage from "../../shared/storage";
import { owner } from "../page-words";
import { EmailForm } from "../recovery/email-form";
import type { Card } from "../state/card";

/** The owner's newsletter. A device offers it once, under the first verified diploma that the player sees. */
export function NewsletterOffer({ card }: { card: Card }) {
  const [isOffered, setOffered] = useState(false);
  useLayoutEffect(() => {
    function offer() {
      if (document.hidden || storage.read("newsletter") || storage.read("newsletterOffered")) return;
      storage.write("newsletterOffered", "true");
      setOffered(true);
    }
    offer();
    document.addEventListener("visibilitychange", offer);
    return () => document.removeEventListener("visibilitychange", offer);
  }, []);

  if (!isOffered) return null;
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
      <p class="small-print">Solo te lo ofrecemos esta vez.</p>
    </EmailForm>
  );
}
