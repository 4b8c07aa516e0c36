// A card's private link: keeping it, scanning it, and replacing it if it has got out.

import { useState } from "preact/hooks";
import { ask } from "../../shared/ask";
import { copy, shareSheet } from "../../shared/clipboard";
import { QrCode } from "../../shared/qr-code";
import { site } from "../../shared/site";
import { Feedback } from "../feedback";
import { nameOf } from "../held-text";
import type { Card } from "../state/card";
import { privatePath } from "../state/links";
import { replaceKey } from "../state/new-key";
import { isBehind } from "../state/sync";
import { forgetEmailOutcome } from "./saving-email";

const REPLACED =
  "Enlace cambiado: el anterior ya no vale. Guarda el nuevo, y ábrelo en tus otros dispositivos.";
const UNANSWERED =
  "El servidor no responde, así que puede que el enlace anterior aún valga. Lo cambiaremos en cuanto haya conexión.";

const linkTo = (card: Card) => site.url + privatePath(card);

export function PrivateLink({ card }: { card: Card }) {
  /** A link that has been replaced since is no longer the one to have copied. */
  const [copied, setCopied] = useState("");
  const link = linkTo(card);
  const canSend = "share" in navigator;

  async function copyLink() {
    if (await copy(link)) setCopied(link);
  }

  async function sendLink() {
    if (!(await shareSheet({ url: link }))) await copyLink();
  }

  return (
    <>
      <div class="field">
        <label for="owner-link" class="hint" id="save-which">
          Tu enlace privado al {nameOf(card)}
        </label>
        <input
          id="owner-link"
          readonly
          value={card.isReplacingKey ? "" : link}
          onFocus={(event) => event.currentTarget.select()}
        />
      </div>
      <div class="actions" inert={card.isReplacingKey}>
        {canSend && (
          <button type="button" class="button primary" id="send-link" onClick={sendLink}>
            Enviármelo…
          </button>
        )}
        <button type="button" class={canSend ? "button" : "button primary"} id="copy-link" onClick={copyLink}>
          Copiar el enlace
        </button>
      </div>
      <Feedback
        id="copy-status"
        text={copied === link ? "Enlace copiado. Pégalo en tus notas, y en ningún grupo." : ""}
      />
    </>
  );
}

export const LinkCode = ({ card }: { card: Card }) => (
  <div id="owner-qr">
    <p>Escanéalo con la cámara del otro móvil.</p>
    {!card.isReplacingKey && <QrCode text={linkTo(card)} alt="Código QR de tu enlace privado" />}
  </div>
);

export function ReplaceLink({ card }: { card: Card }) {
  const [status, setStatus] = useState("");
  const waiting = isBehind() ? UNANSWERED : "Cambiando el enlace…";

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
      card.hasEmail
        ? `${REPLACED} Tu correo se ha quitado: escríbelo otra vez en «Recuperarlo por correo».`
        : REPLACED,
    );
  }

  return (
    <>
      <p>
        ¿Lo tiene quien no debe?{" "}
        <button type="button" class="link" id="replace-link" onClick={offerToReplace}>
          Cambiar el enlace
        </button>
      </p>
      <Feedback id="save-status" text={card.isReplacingKey ? waiting : status} />
    </>
  );
}
