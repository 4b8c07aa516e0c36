// A card's private link: copying it, and replacing it if it has got out.

import { useState } from "preact/hooks";
import { ask } from "../../shared/ask";
import { copy, shareSheet } from "../../shared/clipboard";
import { QrCode } from "../../shared/qr-code";
import { site } from "../../shared/site";
import { Feedback } from "../feedback";
import type { Card } from "../state/card";
import { privatePath } from "../state/links";
import { replaceKey } from "../state/new-key";
import { isBehind } from "../state/sync";
import { forgetEmailOutcome } from "./saving-email";

const REPLACED = "Enlace cambiado: el anterior ya no vale. Guarda este, y ábrelo en tus otros dispositivos.";
const UNANSWERED =
  "El servidor no responde, así que puede que el enlace anterior aún valga. Lo cambiaremos en cuanto haya conexión.";

export function PrivateLink({ card }: { card: Card }) {
  const [status, setStatus] = useState("");
  const link = site.url + privatePath(card);
  const waiting = isBehind() ? UNANSWERED : "Cambiando el enlace…";

  async function copyLink() {
    if (await copy(link)) setStatus("Enlace copiado.");
  }

  async function sendLink() {
    if (!(await shareSheet({ url: link }))) await copyLink();
  }

  async function offerToReplace() {
    const body = [
      "El enlace de ahora dejará de valer para todo el mundo, también en tus otros dispositivos.",
      "El cartón se queda como está, con su grupo y su diploma.",
      "Si tiene un correo, se le quita, por si lo ha puesto otra persona.",
    ].join(" ");
    const title = "¿Cambiar el enlace privado?";
    if (!(await ask({ title, body, choices: { yes: "Sí, cámbialo" }, cancel: "Mejor no" }))) return;
    replaceKey(card.id);
    forgetEmailOutcome();
    setStatus(
      card.hasEmail ? `${REPLACED} Tu correo se ha quitado: escríbelo otra vez más abajo.` : REPLACED,
    );
  }

  return (
    <>
      <div class="field">
        <label for="owner-link">Tu enlace privado</label>
        <input
          id="owner-link"
          readonly
          value={card.isReplacingKey ? "" : link}
          onFocus={(event) => event.currentTarget.select()}
        />
      </div>
      <div class="actions" inert={card.isReplacingKey}>
        <button type="button" class="button primary" id="copy-link" onClick={copyLink}>
          Copiar enlace
        </button>
        {"share" in navigator && (
          <button type="button" class="button" id="send-link" onClick={sendLink}>
            Enviármelo…
          </button>
        )}
      </div>
      <Feedback id="save-status" text={card.isReplacingKey ? waiting : status} />
      <div id="owner-qr">
        {!card.isReplacingKey && <QrCode text={link} alt="Código QR de tu enlace privado" />}
      </div>
      <p class="centred small-print">
        ¿Lo tiene quien no debe?{" "}
        <button type="button" class="link" id="replace-link" onClick={offerToReplace}>
          Cambiar el enlace
        </button>
      </p>
    </>
  );
}
