// The truth about a card, in words: what the server knows of it and what it doesn't.

import * as storage from "../core/storage.js";
import { dayAndHour } from "../rules/calendar.js";
import { marked, SITUATIONS, serial } from "../rules/card.js";
import { deadlineOf, isErasing, isFrozen, isPastDeadline, isVerified } from "./card.js";
import * as cards from "./store.js";
import { isBehind } from "./sync.js";

/** @import { Card } from "./card.js" */

/** @param {Card} card */
export const nameOf = (card) => (card.secret ? `cartón n.º ${serial(card.id)}` : "cartón sin registrar");

/** @param {Card} card */
export function describe(card) {
  const score = card.sungMarks ? "con bingo" : `${marked(card.marks)} de ${SITUATIONS}`;
  return `${nameOf(card)} (${score}${isFrozen(card) ? ", caducado" : ""})`;
}

/** @param {Card} card One with a sung bingo. */
export function bingoStanding(card) {
  if (card.trouble === "expired")
    return "El bingo llegó tarde: el cartón caducó antes de que el servidor lo recibiera. El diploma queda sin verificar.";
  if (card.trouble) return "El servidor no reconoce este cartón, así que el diploma queda sin verificar.";
  if (card.completedAt) {
    if (card.unsentNick === null && !isErasing(card))
      return "Diploma verificado. Cualquiera puede comprobarlo con su QR.";
    return isBehind()
      ? "El diploma sigue como estaba: el cambio de nombre se enviará cuando vuelva la conexión."
      : "Cambiando el nombre en el registro…";
  }
  if (!isBehind()) return "Bingo pendiente: lo estamos enviando al registro…";
  if (isPastDeadline(card))
    return "Bingo pendiente de enviar, pero el plazo del cartón ya ha vencido: seguramente llegará tarde.";
  const limit = card.secret ? ` antes del ${dayAndHour(deadlineOf(card))} (hora peninsular)` : "";
  return `Bingo pendiente: el servidor no responde. Abre esta página con conexión${limit} y se enviará.`;
}

/**
 * @param {Card} card
 * @returns {string} Empty if nobody has asked for one.
 */
export function erasureStanding(card) {
  const name = nameOf(card);
  const inTheGame = card.eventTitle
    ? " Si tu nombre sale en la página de la partida, pide a quien la organizó que lo quite."
    : "";
  if (card.erasure?.outcome === "done")
    return `Hecho: el ${name} ya no tiene nombre, correo ni grupo.${inTheGame}`;
  if (card.erasure?.outcome === "refused")
    return `No se han borrado tus datos del ${name}: el servidor no acepta su clave. Escribe al contacto de «Privacidad».`;
  if (!card.erasure) return "";
  return isBehind()
    ? `No hemos podido borrar tus datos del ${name}: el servidor no responde. Lo intentaremos mientras tengas abierta esta página, y cada vez que vuelvas.`
    : `Borrando tus datos del ${name}…`;
}

/**
 * What is amiss on this device: with the card in play, and with whatever another still owes the server.
 * @param {Card} card The one in play.
 * @returns {string[]} Empty when all is well.
 */
export function warnings(card) {
  const held = cards.all();
  const owed = held.filter(
    (each) => each.id !== card.id && each.sungMarks && !each.completedAt && !each.trouble,
  );
  return [
    ...owed.map((each) => `Tu ${nameOf(each)} tiene bingo. ${bingoStanding(each)}`),
    ...held.filter((each) => each.erasure && each.erasure.outcome !== "done").map(erasureStanding),
    cardStanding(card),
  ].filter(Boolean);
}

/** @param {Card} card */
function cardStanding(card) {
  if (card.sungMarks && !isVerified(card)) return bingoStanding(card);
  if (isFrozen(card)) return "";
  if (card.trouble && card.secret)
    return "Este cartón ya no consta: puede que lo descartaras en otro dispositivo. Si sigues marcándolo, lo registraremos con otro número.";
  if (card.trouble)
    return "El servidor no reconoce este cartón. Puedes seguir jugando, pero su diploma irá sin verificar.";
  if (!storage.isDurable())
    return "Este navegador no nos deja guardar nada: si cierras la página, perderás el cartón.";
  return isBehind() ? "Sin conexión con el servidor. Sigue jugando: lo enviaremos todo cuando vuelva." : "";
}
