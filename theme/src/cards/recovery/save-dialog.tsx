// «Guardar mi cartón»: one step, which is to keep its private link. The email and the rest are there on request.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { explain } from "../../shared/api";
import { Dialog } from "../../shared/dialog";
import { toast } from "../../shared/toast";
import { closeDialog, openDialog } from "../open-dialog";
import { noteLinkShown } from "../state/actions";
import type { Card } from "../state/card";
import { cardById } from "../state/store";
import { knownToServer } from "../state/up-to-date";
import { EmailForm } from "./email-form";
import { MAIL_TEXTS, useMailDelivery } from "./mail";
import { LinkCode, PrivateLink, ReplaceLink } from "./private-link";
import "./recovery.css";

/** A card has no link until it has registered, so this waits for that, and says why if it can't. */
export async function openSaveDialog(id: string) {
  const card = await knownToServer(cardById(id)).catch((error) => toast(explain(error)));
  if (!card) return;
  openDialog({ name: "save", cardId: card.id });
  noteLinkShown(card.id);
}

export function SaveDialog({ card }: { card: Card }) {
  const [wantsEmail] = useState(Boolean(card.emailLost));
  const kept = card.eventTitle === null ? "cartón" : "diploma";
  return (
    <Dialog id="save-dialog" title={`Guardar mi ${kept}`} focusTitle onClose={closeDialog}>
      <p>
        Guarda este enlace para volver. <b>Es privado:</b> quien lo tenga puede quedarse con tu {kept}.
      </p>
      <PrivateLink card={card} />
      <OnRequest summary="Recuperarlo por correo" open={wantsEmail}>
        <RecoveryEmail card={card} />
      </OnRequest>
      <OnRequest summary="Pasarlo a otro móvil">
        <LinkCode card={card} />
      </OnRequest>
      <OnRequest summary="Cambiar el enlace o borrar mis datos">
        <ReplaceLink card={card} />
        <button
          type="button"
          class="link"
          id="forget"
          onClick={() => openDialog({ name: "erase", cardId: card.id })}
        >
          Borrar mi nombre y mi correo
        </button>
      </OnRequest>
    </Dialog>
  );
}

/** It scrolls into view as it opens, since on a phone it may do so below the fold. */
const OnRequest = (props: { summary: string; open?: boolean; children: ComponentChildren }) => (
  <details
    class="on-request"
    open={props.open}
    onToggle={({ currentTarget }) => currentTarget.open && currentTarget.scrollIntoView({ block: "nearest" })}
  >
    <summary>{props.summary}</summary>
    {props.children}
  </details>
);

function RecoveryEmail({ card }: { card: Card }) {
  const delivery = useMailDelivery();
  return (
    <EmailForm
      id="email-form"
      card={card}
      fieldId="email"
      label="Tu correo (opcional)"
      action="Guardar mi correo"
    >
      <p>
        <span id="email-promise">{delivery && MAIL_TEXTS[delivery].offer}</span>{" "}
        {card.hasEmail && "Este cartón ya tiene un correo. Si das otro, lo sustituye."}
      </p>
    </EmailForm>
  );
}
