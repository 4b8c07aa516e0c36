// The diploma dialog's ways to keep it and to show it off.

import { site } from "../core/site.js";
import { blueskyLink, diplomaText, whatsappLink, xLink } from "../share/texts.js";
import { canShareFiles, copy, shareSheet } from "../ui/clipboard.js";
import { byId } from "../ui/dom.js";
import { saveFile } from "../ui/files.js";

/** @import { Diploma } from "./view.js" */

/** @param {string} id */
const link = (id) => byId(id, HTMLAnchorElement);

/**
 * @param {HTMLElement} control Its `data-needs` says what it can't do without.
 * @param {Diploma} diploma
 */
export function pictureNeededBy({ dataset: { needs } }, diploma) {
  if (needs === "picture") return diploma.picture();
  return needs === "upright" || (needs === "file" && canShareFiles()) ? diploma.upright() : null;
}

/** @param {Diploma} diploma */
export function drawSharing(diploma) {
  const picture = diploma.picture();
  Object.assign(link("download"), { href: picture?.url ?? "#", download: picture?.file?.name ?? "" });
  link("download").classList.toggle("primary", !canShareFiles());
  link("verification").hidden = byId("download-upright").hidden = !(diploma.verified || diploma.isInFlight);
  link("verification").href = `/v/${diploma.card.id}`;
  link("share-whatsapp").href = whatsappLink(diplomaText(diploma));
  link("share-x").href = xLink(diplomaText({ ...diploma, handle: site.x }));
  link("share-bluesky").href = blueskyLink(diplomaText({ ...diploma, handle: site.bluesky }));
  byId("share-picture").hidden = !canShareFiles();
  // So that it is here by the tap. Without a name it waits to be asked for, since one is likely to follow.
  if (canShareFiles() && picture?.url && diploma.nick) diploma.upright();
}

/**
 * @param {() => Diploma | null} shown
 * @param {(message: string) => void} tell
 */
export function startSharing(shown, tell) {
  /**
   * iOS drops either the text or the file when it is given both, so the text goes by the clipboard.
   * @param {Event} event
   */
  async function post(event) {
    const [control, diploma] = [/** @type {HTMLAnchorElement} */ (event.currentTarget), shown()];
    event.preventDefault();
    if (!diploma) return;
    const caption = diplomaText({ ...diploma, handle: site.handle });
    const file = pictureNeededBy(control, diploma)?.file;
    if (!file) {
      if (await copy(caption)) tell("Texto copiado: pégalo en tu publicación o comentario.");
      if (control.href) open(control.href, "_blank", "noopener");
      return;
    }
    const copying = navigator.clipboard?.writeText(caption).then(
      () => tell("Texto copiado: pégalo junto a la imagen."),
      () => tell(`El texto, para copiarlo a mano: ${caption}`),
    );
    if (await shareSheet({ files: [file] })) return;
    await copying;
    tell("No se ha podido abrir el menú de compartir. Descarga la imagen y súbela a mano.");
  }

  /** @type {HTMLElement} */ for (const control of byId("diploma").querySelectorAll("[data-posts]"))
    control.addEventListener("click", post);
  byId("download-upright").addEventListener("click", () => {
    const file = shown()?.upright()?.file;
    if (file) saveFile(file, file.name);
  });
}
