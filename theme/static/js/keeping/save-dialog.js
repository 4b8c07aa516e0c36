// «Guardar mi cartón»: its private link, and an email with which to ask for that link.

import { privatePath } from "../cards/links.js";
import { describe } from "../cards/standing.js";
import * as cards from "../cards/store.js";
import { knownToServer } from "../cards/sync.js";
import { explain } from "../core/api.js";
import { site } from "../core/site.js";
import { copy, shareSheet } from "../ui/clipboard.js";
import { openDialog } from "../ui/dialog.js";
import { byId, setText } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { startEmailForm } from "./email-form.js";
import { openEraseDialog } from "./erase-dialog.js";
import { mailDelivery, WORDS } from "./mail.js";

const dialog = () => byId("save-dialog", HTMLDialogElement);
const link = () => byId("owner-link", HTMLInputElement);

let shownId = "";
/** @type {ReturnType<typeof startEmailForm> | undefined} */
let pointEmailForm;

/** @param {string} id */
export async function openSaveDialog(id) {
  const card = await knownToServer(cards.get(id)).catch((error) => toast(explain(error)));
  if (!card) return;
  shownId = card.id;
  setText(byId("save-status"), "");
  openDialog(dialog());
  cards.update(card.id, () => ({ linkShown: true }));
  pointEmailForm?.(card);
  draw();
  mailDelivery().then((delivery) => setText(byId("email-promise"), delivery ? WORDS[delivery].offer : ""));
}

export function startSaveDialog() {
  cards.onChange(draw);
  link().addEventListener("focus", () => link().select());
  const copyLink = async () => (await copy(link().value)) && setText(byId("save-status"), "Enlace copiado.");
  byId("copy-link").addEventListener("click", copyLink);
  byId("send-link").hidden = !navigator.share;
  byId("send-link").addEventListener(
    "click",
    async () => (await shareSheet({ url: link().value })) || copyLink(),
  );
  byId("forget").addEventListener("click", () => {
    dialog().close();
    openEraseDialog(shownId);
  });
  pointEmailForm = startEmailForm(byId("email-form"));
}

function draw() {
  if (!dialog().open) return;
  const card = cards.get(shownId);
  if (!card?.secret || card.discarded || card.trouble) return dialog().close();
  setText(byId("save-which"), describe(card));
  byId("has-email").hidden = !card.hasEmail;
  const address = site.url + privatePath(card);
  if (link().value === address && byId("owner-qr").firstChild) return;
  link().value = address;
  drawCode(address);
}

/** @param {string} address */
async function drawCode(address) {
  byId("owner-qr").replaceChildren();
  try {
    const { qrImage } = await import("../ui/qr.js");
    if (link().value === address)
      byId("owner-qr").replaceChildren(qrImage(address, "Código QR de tu enlace privado"));
  } catch {
    byId("owner-qr").replaceChildren("El código QR no se ha podido cargar. El enlace vale igual.");
  }
}
