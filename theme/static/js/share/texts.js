// What players post. Each text fits X's 280, where an emoji counts double, with the longest names.

/** @typedef {{id: string, name: string, joinPolicy: "open" | "password", publicBoard: boolean}} Group */

/**
 * @param {{title: string, url: string, verified: boolean, handle?: string}} diploma
 */
export function diplomaText({ title, url, verified, handle }) {
  const game = `El Bingo del Cargador${handle ? ` de ${handle}` : ""}`;
  const proof = verified ? "Tengo diploma y se puede verificar:" : "Juega tú también:";
  return `¡Bingo! Seis desgracias después, ya soy «${title}» en ${game}. ${proof} ${url}`;
}

/**
 * @param {number} marked
 * @param {string} url
 */
export const progressText = (marked, url) =>
  `Llevo ${marked} de 6 desgracias en El Bingo del Cargador. Mira mi cartón en directo: ${url}`;

/**
 * @param {Group} group
 * @param {string} url
 */
export function invitationText({ name, joinPolicy, publicBoard }, url) {
  const entry =
    joinPolicy === "open" ? "Entra cualquiera con el enlace" : "Se entra con contraseña (pídemela)";
  const board = publicBoard ? "es público" : "solo lo ven los miembros";
  return `Únete a «${name}» en El Bingo del Cargador. ${entry} y el marcador ${board}. ${url}`;
}

/** @param {string} text */
export const whatsappLink = (text) => `https://wa.me/?text=${encodeURIComponent(text)}`;

/** @param {string} text */
export const xLink = (text) => `https://x.com/intent/tweet?text=${encodeURIComponent(text)}`;

/** @param {string} text */
export const blueskyLink = (text) => `https://bsky.app/intent/compose?text=${encodeURIComponent(text)}`;
