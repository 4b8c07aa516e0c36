// The owner's newsletter, offered once on a device: under its first verified diploma.

import { isVerified } from "../cards/card.js";
import * as storage from "../core/storage.js";
import { startEmailForm } from "../keeping/email-form.js";
import { byId } from "../ui/dom.js";

/** @type {ReturnType<typeof startEmailForm> | undefined} */
let pointForm;
let offeredFor = "";

export function startNewsletterOffer() {
  pointForm = startEmailForm(byId("newsletter-form"), { onlyToSubscribe: true });
  byId("diploma").addEventListener("close", () => {
    offeredFor = "";
  });
}

/** @param {import("../cards/card.js").Card} card The one whose diploma is open. */
export function offerNewsletter(card) {
  if (
    isVerified(card) &&
    !document.hidden &&
    !storage.read("newsletter") &&
    !storage.read("newsletterOffered")
  ) {
    storage.write("newsletterOffered", "true");
    offeredFor = card.id;
    pointForm?.(card);
  }
  byId("newsletter-form").hidden = offeredFor !== card.id;
}
