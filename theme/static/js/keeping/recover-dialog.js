// «¿Ya tenías cartón?»: by a pasted link, which is how an installed app gets one, or by email.

import { queueLink } from "../cards/links.js";
import { ApiError } from "../core/api.js";
import { openDialog } from "../ui/dialog.js";
import { byId, setText } from "../ui/dom.js";
import { onSubmit } from "../ui/form.js";
import { askForLinks, mailDelivery, WORDS } from "./mail.js";

const UNREADABLE = "Ese no es un enlace privado entero. Tiene que llevar «#card=» y «&k=».";

export function startRecoverDialog() {
  const dialog = byId("recover-dialog", HTMLDialogElement);
  const status = byId("recover-status");
  const pasted = byId("pasted-link", HTMLInputElement);

  byId("recover").addEventListener("click", async () => {
    setText(status, "");
    openDialog(dialog);
    const hasMail = (await mailDelivery()) !== "none";
    byId("recover-form").hidden = !hasMail;
    if (!hasMail) setText(status, WORDS.none.asked);
  });
  onSubmit(byId("paste-form"), async () => {
    if (!queueLink(pasted.value)) throw new ApiError("invalid", UNREADABLE, 400);
    pasted.value = "";
    dialog.close();
    scrollTo(0, 0);
  });
  onSubmit(byId("recover-form"), async () => {
    setText(status, "");
    setText(status, WORDS[await askForLinks(byId("recover-email", HTMLInputElement).value)].asked);
  });
}
