// Tells the player what the server knows of the card in play, and what it has yet to hear. The first screen needs
// this much, and held-text.ts has the rest.

import { dayAndHour } from "../shared/calendar";
import * as storage from "../shared/storage";
import { type Card, deadlineOf, isFrozen, isLocked, isPastDeadline, isVerified } from "./state/card";
import { isBehind } from "./state/sync";

export const LOCKED =
  "El enlace privado de este cartón se ha cambiado, y el de aquí ya no vale. Abre el nuevo para seguir con él.";

/** For a bingo that the server has not accepted. */
export function whyUnverified(card: Card) {
  if (card.trouble === "expired")
    return "El bingo llegó tarde: el cartón caducó antes de que el servidor lo recibiera. El diploma queda sin verificar.";
  if (card.trouble) return "El servidor no reconoce este cartón, así que el diploma queda sin verificar.";
  if (!isBehind()) return "Bingo pendiente: lo estamos enviando al registro…";
  if (isPastDeadline(card))
    return "Bingo pendiente de enviar, pero el plazo del cartón ya ha vencido: seguramente llegará tarde.";
  const limit = card.secret ? ` antes del ${dayAndHour(deadlineOf(card))} (hora peninsular)` : "";
  return `Bingo pendiente: el servidor no responde. Abre esta página con conexión${limit} y se enviará.`;
}

/** What is wrong with the card in play. Empty when all is well. */
export function cardStatus(card: Card) {
  if (isLocked(card)) return LOCKED;
  if (card.sungMarks && !isVerified(card)) return whyUnverified(card);
  if (isFrozen(card)) return "";
  if (card.trouble && card.secret)
    return "Este cartón ya no consta: puede que lo descartaras en otro dispositivo. Si sigues marcándolo, lo registraremos con otro número.";
  if (card.trouble)
    return "El servidor no reconoce este cartón. Puedes seguir jugando, pero su diploma irá sin verificar.";
  if (!storage.isDurable())
    return "Este navegador no nos deja guardar nada: si cierras la página, perderás el cartón.";
  return isBehind() ? "Sin conexión con el servidor. Sigue jugando: lo enviaremos todo cuando vuelva." : "";
}
