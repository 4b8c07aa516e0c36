// What the two email forms may promise, which depends on how this server handles mail.

import { request } from "../core/api.js";

/** @typedef {"email" | "folder" | "none"} Delivery */

const NO_MAIL = "Este sitio no envía correos por ahora, así que guarda bien tu enlace privado.";
const FOLDER = "Este servidor no envía correos: los deja en su carpeta «mail»";

/** @type {Record<Delivery, {offer: string, linked: string, asked: string}>} */
export const WORDS = {
  email: {
    offer: "Te enviamos el enlace, y podrás volver a pedirlo si lo pierdes.",
    linked: "Correo asociado. El enlace va de camino; si no llega, mira en el correo no deseado.",
    asked:
      "Si ese correo tiene cartones, sus enlaces van de camino. Enviamos tres mensajes por hora como mucho.",
  },
  folder: {
    offer: `${FOLDER}.`,
    linked: `Correo asociado. ${FOLDER}, y ahí está el tuyo.`,
    asked: `${FOLDER}. Si ese correo tiene cartones, ahí están sus enlaces.`,
  },
  none: { offer: NO_MAIL, linked: `Correo asociado. ${NO_MAIL}`, asked: NO_MAIL },
};

/** @returns {Promise<Delivery | null>} Null while the server is out of reach. */
export const mailDelivery = () =>
  request("GET", "/api/mail").then(
    (reply) => reply.delivery,
    () => null,
  );

/**
 * @param {string} email
 * @returns {Promise<Delivery>}
 */
export const askForLinks = async (email) =>
  (await request("POST", "/api/recover", { body: { email } })).delivery;
