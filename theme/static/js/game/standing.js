// The truth about a card, in words: what the server knows of it and what it doesn't.

import * as storage from "../core/storage.js";
import { longDate } from "../rules/calendar.js";
import * as shelf from "./shelf.js";
import { isBehind } from "./sync.js";

/** @param {shelf.Card} card One with a sung bingo. */
export function bingoStanding(card) {
  if (card.trouble === "expired") {
    return "El bingo llegó tarde: el cartón caducó antes de que el servidor lo recibiera. El diploma queda sin verificar.";
  }
  if (card.trouble) return "El servidor no reconoce este cartón, así que el diploma queda sin verificar.";
  if (card.completedAt) {
    return card.unsentNick !== null && isBehind()
      ? "Diploma verificado. El cambio de nombre se enviará cuando vuelva la conexión."
      : "Diploma verificado. Cualquiera puede comprobarlo con su QR.";
  }
  if (shelf.isPastDeadline(card)) {
    return "Bingo pendiente de enviar, pero el plazo del cartón ya ha vencido: seguramente llegará tarde.";
  }
  const deadline = longDate(card.expiresAt ?? card.createdAt);
  return isBehind()
    ? `Bingo pendiente: el servidor no responde. Abre esta página con conexión antes del ${deadline} y se enviará.`
    : "Bingo pendiente: lo estamos enviando al registro…";
}

/** @param {shelf.Card} card One with a sung bingo. */
export function groupStanding(card) {
  if (!card.group || !shelf.isVerified(card)) return "";
  return card.groupWinner
    ? `¡Has ganado en «${card.group.name}»!`
    : `En «${card.group.name}» se te han adelantado, pero el diploma no te lo quita nadie.`;
}

/**
 * @param {shelf.Card} card
 * @returns {string} Empty when all is well.
 */
export function cardStanding(card) {
  if (card.sungMarks && !shelf.isVerified(card)) return bingoStanding(card);
  if (shelf.isFrozen(card)) return "Este cartón ha caducado sin bingo. Pide otro para seguir jugando.";
  if (card.trouble)
    return "El servidor no reconoce este cartón. Puedes seguir jugando, pero su diploma irá sin verificar.";
  if (!storage.isDurable())
    return "Este navegador no nos deja guardar nada: si cierras la página, perderás el cartón.";
  return isBehind() ? "Sin conexión con el servidor. Sigue jugando: lo enviaremos todo cuando vuelva." : "";
}
