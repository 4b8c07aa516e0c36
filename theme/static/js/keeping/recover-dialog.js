// «¿Ya tenías cartón?»: by a pasted link, which is how an installed app gets one, or by email.

import { byId, setText } from "../ui/dom.js";
import { onSubmit } from "../ui/form.js";
import { askForLinks, mailDelivery, WORDS } from "./mail.js";
import { fetchCard, offerToPlay } from "./owner-link.js";

export function startRecoverDialog() {
  const dialog = byId("recover-dialog", HTMLDialogElement);
  const status = byId("recover-status");
  const pasted = byId("pasted-link", HTMLInputElement);

  byId("recover").addEventListener("click", async () => {
    setText(status, "");
    dialog.showModal();
    const hasMail = (await mailDelivery()) !== "none";
    byId("recover-form").hidden = !hasMail;
    if (!hasMail) setText(status, WORDS.none.asked);
  });
  onSubmit(byId("paste-form"), async () => {
    const card = await fetchCard(pasted.value);
    pasted.value = "";
    dialog.close();
    await offerToPlay(card);
  });
  onSubmit(byId("recover-form"), async () => {
    setText(status, "");
    setText(status, WORDS[await askForLinks(byId("recover-email", HTMLInputElement).value)].asked);
  });
}
