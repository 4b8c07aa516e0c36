// What the email forms may promise, which depends on how this server handles mail. The server never says whether
// a mail was sent, because that would reveal who has cards.

import { useEffect, useState } from "preact/hooks";
import { request, type Schemas } from "../../shared/api";

type Delivery = Schemas["MailService"]["delivery"];

const NO_MAIL = "Este sitio no envía correos por ahora, así que guarda bien tu enlace privado.";
const FOLDER = "Este servidor no envía correos: los deja en su carpeta «mail».";
const IF_NOT =
  "Si no llega en unos minutos, mira en el correo no deseado. A cada dirección salen tres por hora como mucho.";

/** `offer` comes before an address is given, `linked` after saving one, and `asked` after asking for the mail. */
export const MAIL_TEXTS: Record<Delivery, { offer: string; linked: string; asked: string }> = {
  email: {
    offer: "Si pierdes el enlace, podrás pedirlo con tu correo.",
    linked: "Si pierdes el cartón, escribe ese correo en «¿Ya tenías cartón?».",
    asked: `Si ese correo tiene cartones, va de camino un enlace que los abre. Vale 24 horas. ${IF_NOT}`,
  },
  folder: {
    offer: FOLDER,
    linked: FOLDER,
    asked: `${FOLDER} Si ese correo tiene cartones, su enlace está ahí.`,
  },
  none: { offer: NO_MAIL, linked: NO_MAIL, asked: NO_MAIL },
};

export const mailDelivery = () =>
  request("GET", "/api/mail").then(
    (reply) => reply.delivery,
    () => null,
  );

/** Null until the server has answered, and for good if it doesn't. */
export function useMailDelivery() {
  const [delivery, setDelivery] = useState<Delivery | null>(null);
  useEffect(() => {
    mailDelivery().then(setDelivery);
  }, []);
  return delivery;
}
