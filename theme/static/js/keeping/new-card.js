// Giving up a card, once the player knows what goes with it.

import { isFrozen } from "../cards/card.js";
import { discard, takeNewCard } from "../cards/moves.js";
import { seatKept, seatLost } from "../cards/seat-words.js";
import { describe } from "../cards/standing.js";
import * as cards from "../cards/store.js";
import { freshen } from "../cards/sync.js";
import { marked } from "../rules/card.js";
import { counted } from "../rules/text.js";
import { ask } from "../ui/ask.js";
import { pageData } from "../ui/dom.js";

/** @import { Card } from "../cards/card.js" */

let isOffering = false;

/**
 * Deals a card in place of this one, asking first if anything would be lost.
 * @param {string} id
 * @returns {Promise<boolean>} Whether it did.
 */
export async function offerNewCard(id) {
  const held = cards.get(id);
  if (isOffering || !held) return false;
  isOffering = true;
  try {
    const currentId = cards.current()?.id;
    if (!isFrozen(held)) await freshen(id);
    const card = cards.get(id);
    const body = card && consequences(card);
    const question = {
      title: "¿Cambiar de cartón?",
      choices: { yes: "Sí, dame otro" },
      cancel: "Me quedo con este",
    };
    if (body && !(await ask({ ...question, body }))) return false;
    // Another tab, or a link, may have changed cards meanwhile.
    if (cards.current()?.id !== cards.get(currentId)?.id) return false;
    takeNewCard(pageData("pool"), card);
    return true;
  } finally {
    isOffering = false;
  }
}

/** @param {string} id A card that is set aside. */
export async function offerToDiscard(id) {
  const card = cards.get(id);
  if (!card) return;
  const body = `El ${describe(card)} se descarta para siempre, en todos tus dispositivos. ${seatLost(card)}`;
  if (
    await ask({
      title: "¿Descartar el cartón?",
      body,
      choices: { yes: "Sí, descártalo" },
      cancel: "Mejor no",
    })
  )
    discard(card);
}

/**
 * @param {Card} card
 * @returns {string} Empty if there is nothing to lose.
 */
function consequences(card) {
  if (isFrozen(card)) return "";
  const marks = marked(card.marks);
  const passedOn = [
    seatKept(card),
    card.hasEmail && "Tu correo pasa al nuevo: pide su enlace en «¿Ya tenías cartón?».",
  ].filter(Boolean);
  if (card.sungMarks) return ["Tu diploma se conserva en «Mis diplomas».", ...passedOn].join(" ");
  if (!(marks || card.linkShown || passedOn.length)) return "";
  const lost = marks ? `, con ${counted(marks, "casilla marcada", "casillas marcadas")}` : "";
  const link = card.linkShown || card.hasEmail ? ", y su enlace privado deja de valer" : "";
  return [`Este cartón se descarta para siempre${lost}${link}.`, ...passedOn].join(" ");
}
