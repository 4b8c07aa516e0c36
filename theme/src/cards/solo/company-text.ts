// The barometer's figures in words. They are from its last count, which may not include the mark just made.

import { CAUSED, type Mark } from "../rules/card";

type Tally = { dealt: number; suffered: number; caused: number };

/** How many of the cards that carry a situation have it marked in the same way. */
export function companyText({ dealt, suffered, caused }: Tally, mark: Mark) {
  if (mark === CAUSED)
    return caused
      ? `La confiesa ${share(caused, dealt, "el")} de quienes la llevan.`
      : "En el último recuento nadie la confesaba.";
  return suffered
    ? `Le ha pasado ${share(suffered, dealt, "al")} de quienes la llevan.`
    : "En el último recuento no la sufría nadie.";
}

/** Rounding never turns a few into nobody, or nearly all into everybody. */
function share(part: number, whole: number, article: "el" | "al") {
  const percent = Math.round((100 * part) / whole);
  const preposition = article === "al" ? "a " : "";
  if (percent === 0) return `${preposition}menos del 1\u00a0%`;
  if (percent === 100 && part < whole) return `${preposition}más del 99\u00a0%`;
  return `${article} ${percent}\u00a0%`;
}

export const playingText = (cards: number) =>
  `Hay ${cards.toLocaleString("es-ES")} ${cards === 1 ? "cartón" : "cartones"} en juego.`;
