// The diploma dialog's ways to show off.

import { site } from "../core/site.js";
import { isVerified, titleOf } from "../game/shelf.js";
import { copy, shareSheet } from "../ui/clipboard.js";
import { byId, el, setText } from "../ui/dom.js";
import { blueskyLink, diplomaText, whatsappLink, xLink } from "./texts.js";

/** @import { Card } from "../game/shelf.js" */

/** @param {string} network */
const link = (network) => byId(`share-${network}`, HTMLAnchorElement);

let caption = "";
/** @type {File | null} Made ahead, since a share sheet only opens straight after a tap. */
let file = null;

/** @param {Card} card */
export function offerSharing(card) {
  const verified = isVerified(card);
  const diploma = {
    title: titleOf(card),
    verified,
    url: site.url + (verified ? `/v/${card.id}` : ""),
  };
  caption = diplomaText({ ...diploma, handle: site.handle });
  link("whatsapp").href = whatsappLink(diplomaText(diploma));
  link("x").href = xLink(caption);
  link("bluesky").href = blueskyLink(caption);
}

export function startDiplomaSharing() {
  const picture = byId("diploma-picture", HTMLImageElement);
  picture.addEventListener("load", () => prepareFile(picture));
  byId("diploma").addEventListener("close", () => setText(byId("share-status"), ""));
  link("youtube").addEventListener("click", copyAndOpen);
  link("instagram").addEventListener("click", async (event) => {
    const data = { files: file ? [file] : [], text: caption };
    if (!file || !navigator.canShare?.(data)) return copyAndOpen(event);
    event.preventDefault();
    if (await shareSheet(data)) return;
    file = null;
    setText(
      byId("share-status"),
      "No se ha podido abrir el menú de compartir. Pulsa otra vez para copiar el texto.",
    );
  });
}

/** @param {HTMLImageElement} picture */
function prepareFile(picture) {
  file = null;
  if (!navigator.canShare) return;
  const canvas = el("canvas", { width: `${picture.naturalWidth}`, height: `${picture.naturalHeight}` });
  canvas.getContext("2d")?.drawImage(picture, 0, 0);
  canvas.toBlob((png) => {
    file = png && new File([png], "diploma-bingo.png", { type: "image/png" });
  });
}

/**
 * For networks with no way to prefill a post.
 * @param {MouseEvent} event
 */
async function copyAndOpen(event) {
  const { href } = /** @type {HTMLAnchorElement} */ (event.currentTarget);
  event.preventDefault();
  if (await copy(caption))
    setText(byId("share-status"), "Texto copiado: pégalo en tu publicación o comentario.");
  open(href, "_blank", "noopener");
}
