// The dialog that shows an expired card's certificate.

import { isFrozen } from "../cards/card.js";
import { rememberedNick } from "../cards/moves.js";
import * as cards from "../cards/store.js";
import { marked } from "../rules/card.js";
import { clean, MAX_NICK } from "../rules/text.js";
import { consolationText, whatsappLink } from "../share/texts.js";
import { canShareFiles, shareSheet } from "../ui/clipboard.js";
import { openDialog } from "../ui/dialog.js";
import { byId, setText } from "../ui/dom.js";
import { drawConsolation, mentionOf } from "./consolation.js";
import { pictureFor, show } from "./pictures.js";

const dialog = () => byId("consolation", HTMLDialogElement);
const field = () => byId("consolation-name", HTMLInputElement);

let shownId = "";
/** @type {File | undefined} */
let file;

/** @param {string} id */
export function openConsolation(id) {
  shownId = id;
  field().value = rememberedNick();
  setText(byId("consolation-status"), "");
  show(byId("consolation-picture", HTMLImageElement), null, "");
  byId("consolation-actions").hidden = true;
  openDialog(dialog());
  draw();
}

export function startConsolation() {
  cards.onChange(draw);
  field().maxLength = 2 * MAX_NICK;
  field().addEventListener("input", draw);
  byId("consolation-share").hidden = !canShareFiles();
  byId("consolation-download").classList.toggle("primary", !canShareFiles());
  byId("consolation-share").addEventListener("click", async () => {
    if (file && !(await shareSheet({ files: [file] })))
      setText(byId("consolation-status"), "No se ha podido abrir el menú de compartir. Descarga la imagen.");
  });
}

function draw() {
  if (!dialog().open) return;
  const card = cards.get(shownId);
  if (!card || !isFrozen(card)) return dialog().close();
  const name = clean(field().value);
  const picture = pictureFor(
    `consolation ${card.id} ${card.marks} ${name}`,
    "certificado-bingo.png",
    async () => ({
      blob: await drawConsolation(card, name),
    }),
  );
  file = picture.file;
  if (!file) return; // The one before stays while a name is being typed.
  byId("consolation-actions").hidden = false;
  show(
    byId("consolation-picture", HTMLImageElement),
    picture,
    `Certificado de consolación: ${mentionOf(card)}`,
  );
  Object.assign(byId("consolation-download", HTMLAnchorElement), { href: picture.url, download: file.name });
  byId("consolation-whatsapp", HTMLAnchorElement).href = whatsappLink(
    consolationText(mentionOf(card), marked(card.marks)),
  );
}
