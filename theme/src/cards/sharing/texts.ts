// What players post. With the longest names, each text still fits X's 280 characters, where an emoji counts double.

import { site } from "../../shared/site";

const game = (handle?: string) => site.name + (handle ? ` de ${handle}` : "");

interface Boast {
  title: string;
  url: string;
  verified: boolean;
  onPaper?: boolean;
  /** The title of the game in which it was won, if that was its organiser's own. */
  ownGame?: string | null;
  handle?: string;
}

export function diplomaText({ title, url, verified, onPaper, ownGame, handle }: Boast) {
  if (ownGame) return `¡Bingo en «${ownGame}»! Tengo diploma, y se verifica: ${url}`;
  const proof = verified ? "Tengo diploma, y se verifica:" : "Juega tú también:";
  return `¡Bingo! ${onPaper ? "Ya" : "Seis desgracias después, ya"} soy «${title}» en ${game(handle)}. ${proof} ${url}`;
}

export const consolationText = (mention: string, marked: number) =>
  `Mi cartón ha caducado con ${marked} de 6, pero soy «${mention}» en ${game()}. Supéralo: ${site.url}`;

export const progressText = (marked: number, url: string) =>
  marked
    ? `Llevo ${marked} de 6 desgracias en ${game()}. Mira mi cartón en directo: ${url}`
    : `Tengo un mes para que me pasen estas seis desgracias en ${game()}. Mira mi cartón en directo: ${url}`;

export function cluesText(missing: string[], days: number, url: string) {
  const when = ["hoy", "mañana"][days] ?? `en ${days} días`;
  const lack = missing.length === 1 ? "solo me falta esta" : `me faltan ${missing.length}, como esta`;
  return `Mi cartón de ${game()} caduca ${when} y ${lack}:\n${missing[0]}\n¿Sabes dónde pasa? ${url}`;
}

/** The shorter wa.me would garble emoji on a desktop, in its redirect. */
export const whatsappLink = (text: string) =>
  `https://api.whatsapp.com/send?text=${encodeURIComponent(text)}`;

export const xLink = (text: string) => `https://x.com/intent/tweet?text=${encodeURIComponent(text)}`;

export const blueskyLink = (text: string) =>
  `https://bsky.app/intent/compose?text=${encodeURIComponent(text)}`;
