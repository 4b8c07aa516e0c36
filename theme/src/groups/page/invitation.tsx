// Passing on a group's link.

import { whatsappLink, xLink } from "../../cards/sharing/texts";
import { copy, shareSheet } from "../../shared/clipboard";
import { site } from "../../shared/site";
import { toast } from "../../shared/toast";
import { group, isFull, isGone, ownCard } from "./state";

export function Invitation() {
  if (isGone.value) return null;
  const text = invitationText();
  const copyIt = async () => (await copy(text)) && toast("Invitación copiada.");
  const shareIt = async () => (await shareSheet({ text })) || copyIt();
  return (
    <section class="sheet" id="invite">
      <h2>Invita a más gente</h2>
      <div class="actions">
        <a class="button" id="invite-whatsapp" href={whatsappLink(text)} target="_blank" rel="noopener">
          WhatsApp
        </a>
        <a class="button" id="invite-x" href={xLink(text)} target="_blank" rel="noopener">
          X
        </a>
        <button type="button" class="button" id="invite-copy" onClick={copyIt}>
          Copiar invitación
        </button>
        {"share" in navigator && (
          <button type="button" class="button" id="invite-share" onClick={shareIt}>
            Compartir…
          </button>
        )}
      </div>
      {isFull.value && (
        <p class="hint" id="invite-full">
          No cabe nadie más hasta que quede un sitio libre.
        </p>
      )}
      {group.value.joinPolicy === "password" && ownCard.value && (
        <p class="hint" id="invite-password">
          La contraseña no va en la invitación: dásela aparte a quien se la merezca.
        </p>
      )}
    </section>
  );
}

/** It fits X's 280 characters with the longest name. */
function invitationText() {
  const { id, name, joinPolicy, publicBoard } = group.value;
  const entry =
    joinPolicy === "open" ? "Entra cualquiera con el enlace" : "Se entra con contraseña (pídemela)";
  const board = publicBoard ? "es público" : "solo lo ven los miembros";
  return `Únete a «${name}» en ${site.name}. ${entry} y el marcador ${board}. ${site.url}/g/${id}`;
}
