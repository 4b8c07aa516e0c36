// What the email forms may say, which depends on how this server handles mail. The server never tells whether
// a mail left, since that would tell who has cards.

import { request } from "../core/api.js";

/** @typedef {"email" | "folder" | "none"} Delivery */

const NO_MAIL = "Este sitio no envía correos por ahora, así que guarda bien tu enlace privado.";
const FOLDER = "Este servidor no envía correos: los deja en su carpeta «mail».";
const IF_NOT =
  "Si no llega en unos minutos, mira en el correo no deseado o pídelo más tarde: salen tres por hora como mucho.";

/** @type {Record<Delivery, {offer: string, linked: string, asked: string}>} */
export const WORDS = {
  email: {
    offer: "Si pierdes el enlace, podrás pedirlo con tu correo.",
    linked: `Hemos pedido que se te envíe el enlace. ${IF_NOT}`,
    asked: `Si ese correo tiene cartones, intentaremos enviarle un mensaje con sus enlaces. ${IF_NOT}`,
  },
  folder: { offer: FOLDER, linked: FOLDER, asked: `${FOLDER} Si ese correo tiene cartones, búscalos ahí.` },
  none: { offer: NO_MAIL, linked: NO_MAIL, asked: NO_MAIL },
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
