// Passing on a group's link.

import { site } from "../core/site.js";
import { whatsappLink, xLink } from "../share/texts.js";
import { copy, shareSheet } from "../ui/clipboard.js";
import { byId } from "../ui/dom.js";
import { toast } from "../ui/toast.js";

/** @typedef {{id: string, name: string, joinPolicy: "open" | "password", publicBoard: boolean}} Group */

let text = "";

export function startInviting() {
  const copyIt = async () => (await copy(text)) && toast("Invitación copiada.");
  byId("invite-copy").addEventListener("click", copyIt);
  byId("invite-share").hidden = !navigator.share;
  byId("invite-share").addEventListener("click", async () => (await shareSheet({ text })) || copyIt());
}

/** @param {Group} group */
export function drawInviting(group) {
  text = invitationText(group);
  byId("invite-whatsapp", HTMLAnchorElement).href = whatsappLink(text);
  byId("invite-x", HTMLAnchorElement).href = xLink(text);
  byId("invite-password").hidden = group.joinPolicy === "open";
}

/**
 * It fits X's 280 with the longest name.
 * @param {Group} group
 */
function invitationText({ id, name, joinPolicy, publicBoard }) {
  const entry =
    joinPolicy === "open" ? "Entra cualquiera con el enlace" : "Se entra con contraseña (pídemela)";
  const board = publicBoard ? "es público" : "solo lo ven los miembros";
  return `Únete a «${name}» en ${site.name}. ${entry} y el marcador ${board}. ${site.url}/g/${id}`;
}
