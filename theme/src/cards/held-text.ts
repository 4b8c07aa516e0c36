// Names the cards that this device holds, and tells how their diplomas and erasures stand.

import { hasUnsentHeading } from "./diploma/heading";
import { marked, SITUATIONS, serial } from "./rules/card";
import { type Card, isErasing, isFrozen, isLocked, isVerified } from "./state/card";
import { allCards } from "./state/store";
import { isBehind } from "./state/sync";
import { LOCKED, whyUnverified } from "./status-text";

export const nameOf = (card: Card) =>
  card.secret ? `cartón n.º ${serial(card.id)}` : "cartón sin registrar";

export function describe(card: Card) {
  const score = card.sungMarks ? "con bingo" : `${marked(card.marks)} de ${SITUATIONS}`;
  return `${nameOf(card)} (${score}${isFrozen(card) ? ", caducado" : ""})`;
}

/** For a card with a bingo. */
export function bingoStatus(card: Card) {
  if (isLocked(card)) return LOCKED;
  if (!isVerified(card)) return whyUnverified(card);
  if (!hasUnsentHeading(card)) return "Diploma verificado. Cualquiera puede comprobarlo con su QR.";
  return isBehind()
    ? "El diploma sigue como estaba: el cambio se enviará cuando vuelva la conexión."
    : "Anotando el cambio en el registro…";
}

/** Empty unless an erasure is under way, or was refused. */
export function erasureWarning(card: Card) {
  const name = nameOf(card);
  if (card.erasure === "refused")
    return `No se han borrado tus datos del ${name}: el servidor no acepta su clave. Abre su enlace nuevo, o escribe al contacto de «Privacidad».`;
  if (!isErasing(card)) return "";
  return isBehind()
    ? `No hemos podido borrar tus datos del ${name}: el servidor no responde. Lo intentaremos mientras tengas abierta esta página, y cada vez que vuelvas.`
    : `Borrando tus datos del ${name}…`;
}

/** The bingos that other cards have yet to send, and every erasure that is unfinished. */
export function heldWarnings(current: Card) {
  const held = allCards();
  const owed = held.filter(
    (each) => each.id !== current.id && each.sungMarks && !each.completedAt && !each.trouble,
  );
  return [
    ...owed.map((each) => `Tu ${nameOf(each)} tiene bingo. ${whyUnverified(each)}`),
    ...held.map(erasureWarning),
  ];
}
