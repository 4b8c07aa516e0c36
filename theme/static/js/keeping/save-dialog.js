// «Guardar mi cartón»: the owner link, the email, and taking both name and email back.

import { explain, request } from "../core/api.js";
import * as storage from "../core/storage.js";
import * as shelf from "../game/shelf.js";
import { knownToServer, sync } from "../game/sync.js";
import { ask } from "../ui/ask.js";
import { copy, shareSheet } from "../ui/clipboard.js";
import { byId, setText } from "../ui/dom.js";
import { onSubmit } from "../ui/form.js";
import { toast } from "../ui/toast.js";
import { askForLinks, mailDelivery, WORDS } from "./mail.js";
import { ownerLink } from "./owner-link.js";

const link = byId("owner-link", HTMLInputElement);
const newsletter = byId("newsletter", HTMLInputElement);

/** @type {shelf.Card} */
let shown;

/** @param {shelf.Card | null} card */
export async function openSaveDialog(card) {
  try {
    shown = await knownToServer(card);
  } catch (error) {
    return toast(explain(error));
  }
  shelf.update(shown.id, () => ({ linkShown: true }));
  link.value = ownerLink(shown);
  newsletter.checked = false;
  byId("newsletter-choice").hidden = storage.read("newsletter") !== null;
  setText(byId("save-status"), "");
  setText(
    byId("email-status"),
    shown.hasEmail ? "Este cartón ya tiene un correo. Si das otro, lo sustituye." : "",
  );
  byId("owner-qr").replaceChildren();
  byId("save-dialog", HTMLDialogElement).showModal();
  mailDelivery().then((delivery) => setText(byId("email-promise"), delivery ? WORDS[delivery].offer : ""));
  const { qrImage } = await import("../ui/qr.js");
  byId("owner-qr").replaceChildren(qrImage(link.value, "Código QR de tu enlace privado"));
}

export function startSaveDialog() {
  byId("save-card").addEventListener("click", () => openSaveDialog(shelf.current()));
  link.addEventListener("focus", () => link.select());
  const copyLink = async () => (await copy(link.value)) && setText(byId("save-status"), "Enlace copiado.");
  byId("copy-link").addEventListener("click", copyLink);
  byId("send-link").hidden = !navigator.share;
  byId("send-link").addEventListener(
    "click",
    async () => (await shareSheet({ url: link.value })) || copyLink(),
  );
  onSubmit(byId("email-form"), linkEmail);
  byId("forget").addEventListener("click", () =>
    forget().catch((error) => setText(byId("email-status"), explain(error))),
  );
}

async function linkEmail() {
  const email = byId("email", HTMLInputElement).value;
  const { id, secret } = shown;
  setText(byId("email-status"), "");
  await request("PUT", `/api/cards/${id}/email`, { secret, body: { email, newsletter: newsletter.checked } });
  shelf.update(id, () => ({ hasEmail: true }));
  if (newsletter.checked) storage.write("newsletter", "true");
  byId("newsletter-choice").hidden = storage.read("newsletter") !== null;
  newsletter.checked = false;
  const outcome = await askForLinks(email).then(
    (delivery) => WORDS[delivery].linked,
    (error) => `Correo asociado, pero no hemos podido enviarte el enlace. ${explain(error)}`,
  );
  setText(byId("email-status"), outcome);
  byId("email-status").scrollIntoView({ block: "nearest" });
}

async function forget() {
  const sure = await ask({
    title: "¿Borrar tus datos de este cartón?",
    body: "Pierde el nombre, el correo y su sitio en el grupo. Sigue siendo tuyo, y su diploma se verifica sin nombre. El boletín se deja aparte, con su enlace de baja.",
    choices: { yes: "Borrar mis datos" },
    cancel: "Mejor no",
  });
  if (!sure) return;
  const { id, secret } = shown;
  // Nothing that is waiting to be sent may bring the name or the seat back.
  await sync();
  await request("POST", `/api/cards/${id}/forget`, { secret });
  shelf.update(id, () => ({
    nick: null,
    unsentNick: null,
    hasEmail: false,
    group: null,
    groupWinner: false,
    replaces: null,
  }));
  for (const key of ["nick", "alias"]) storage.write(key, null);
  byId("email", HTMLInputElement).value = "";
  setText(byId("email-status"), "Hecho: este cartón ya no tiene nombre, correo ni grupo.");
}
