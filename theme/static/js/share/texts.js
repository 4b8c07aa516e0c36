// What players post. Each text fits X's 280, where an emoji counts double, with the longest names.

import { site } from "../core/site.js";

/** @param {string} [handle] */
const game = (handle) => site.name + (handle ? ` de ${handle}` : "");

/** @param {{title: string, url: string, verified: boolean, onPaper?: boolean, handle?: string}} diploma */
export function diplomaText({ title, url, verified, onPaper, handle }) {
  const proof = verified ? "Tengo diploma, y se verifica:" : "Juega tú también:";
  return `¡Bingo! ${onPaper ? "Ya" : "Seis desgracias después, ya"} soy «${title}» en ${game(handle)}. ${proof} ${url}`;
}

/**
 * @param {string} mention
 * @param {number} marked
 */
export const consolationText = (mention, marked) =>
  `Mi cartón ha caducado con ${marked} de 6, pero soy «${mention}» en ${game()}. Supéralo: ${site.url}`;

/**
 * @param {number} marked
 * @param {string} url
 */
export const progressText = (marked, url) =>
  marked
    ? `Llevo ${marked} de 6 desgracias en ${game()}. Mira mi cartón en directo: ${url}`
    : `Tengo un mes para que me pasen estas seis desgracias en ${game()}. Mira mi cartón en directo: ${url}`;

/**
 * @param {string[]} missing
 * @param {number} days
 * @param {string} url
 */
export function cluesText(missing, days, url) {
  const when = ["hoy", "mañana"][days] ?? `en ${days} días`;
  const lack = missing.length === 1 ? "solo me falta esta" : `me faltan ${missing.length}, como esta`;
  return `Mi cartón de ${game()} caduca ${when} y ${lack}:\n${missing[0]}\n¿Sabes dónde pasa? ${url}`;
}

/**
 * Not wa.me, whose redirect garbles emoji on a desktop.
 * @param {string} text
 */
export const whatsappLink = (text) => `https://api.whatsapp.com/send?text=${encodeURIComponent(text)}`;

/** @param {string} text */
export const xLink = (text) => `https://x.com/intent/tweet?text=${encodeURIComponent(text)}`;

/** @param {string} text */
export const blueskyLink = (text) => `https://bsky.app/intent/compose?text=${encodeURIComponent(text)}`;
