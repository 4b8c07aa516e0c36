// «Guardar mi cartón»: its private link, and an email with which to ask for that link.

import { explain } from "../../shared/api";
import { Dialog } from "../../shared/dialog";
import { toast } from "../../shared/toast";
import { describe } from "../held-text";
import { closeDialog, openDialog } from "../open-dialog";
import { noteLinkShown } from "../state/actions";
import type { Card } from "../state/card";
import { cardById } from "../state/store";
import { knownToServer } from "../state/up-to-date";
import { EmailForm } from "./email-form";
import { MAIL_TEXTS, useMailDelivery } from "./mail";
import { PrivateLink } from "./private-link";

/** A card has no link until it has registered, so this waits for that, and says why if it can't. */
export async function openSaveDialog(id: string) {
  const card = await knownToServer(cardById(id)).catch((error) => toast(explain(error)));
  if (!card) return;
  openDialog({ name: "save", cardId: card.id });
  noteLinkShown(card.id);
}

export function SaveDialog({ card }: { card: Card }) {
  const delivery = useMailDelivery();
  return (
    <Dialog id="save-dialog" title="Guardar mi cartón" focusTitle onClose={closeDialog}>
      <p>
        <b class="sentence" id="save-which">
          {describe(card)}
        </b>{" "}
        Con este enlace lo abres en cualquier móvil u ordenador.
      </p>
      <p class="notice">
        <b>Es privado.</b> Quien lo tenga puede jugar con tu cartón, descartarlo o quedárselo. No lo pegues en
        ningún grupo.
      </p>
      <PrivateLink card={card} />
      <EmailForm
        id="email-form"
        card={card}
        fieldId="email"
        label="Tu correo (opcional)"
        action="Guardar mi correo"
      >
        <h3>Recupéralo por correo</h3>
        <p>
          <span id="email-promise">{delivery && MAIL_TEXTS[delivery].offer}</span>{" "}
          {card.hasEmail && "Este cartón ya tiene un correo. Si das otro, lo sustituye."}
        </p>
      </EmailForm>
      <p>
        <button
          type="button"
          class="link"
          id="forget"
          onClick={() => openDialog({ name: "erase", cardId: card.id })}
        >
          Borrar mi nombre y mi correo
        </button>
      </p>
    </Dialog>
  );
}
