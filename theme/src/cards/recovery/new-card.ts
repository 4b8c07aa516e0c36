// Giving up a card, once the player knows what goes with it.

import { ask } from "../../shared/ask";
import { counted } from "../../shared/text";
import { describe } from "../held-text";
import { pool } from "../pool";
import { marked } from "../rules/card";
import { seatKept, seatLost } from "../seat-text";
import { discard, takeNewCard } from "../state/actions";
import { type Card, isFrozen, isLocked, isSaved } from "../state/card";
import { allCards, cardById, currentCard } from "../state/store";
import { freshen } from "../state/up-to-date";

let isOffering = false;

/** Deals a card in place of this one, and first asks if anything would be lost. Resolves to whether it dealt. */
export async function offerNewCard(id: string) {
  const held = cardById(id);
  if (isOffering || !held) return false;
  isOffering = true;
  try {
    const currentId = currentCard()?.id;
    if (!isFrozen(held)) await freshen(id);
    const card = cardById(id);
    const body = card && consequences(card);
    const question = {
      title: "¿Cambiar de cartón?",
      choices: { yes: "Sí, dame otro" },
      cancel: "Me quedo con este",
    };
    if (body && !(await ask({ ...question, body }))) return false;
    // Another tab, or a link, may have changed cards meanwhile.
    if (currentCard()?.id !== cardById(currentId)?.id) return false;
    takeNewCard(pool(), card);
    return true;
  } finally {
    isOffering = false;
  }
}

/** For a card that is set aside. */
export async function offerToDiscard(id: string) {
  const card = cardById(id);
  if (!card) return;
  const title = "¿Descartar el cartón?";
  const certificate = isFrozen(card) ? ", y con él su certificado" : "";
  const hasHeir = allCards().some(({ seatComesFrom }) => seatComesFrom === card.id);
  const seat = hasHeir ? "" : seatLost(card);
  const body = isLocked(card)
    ? `El ${describe(card)} se quita de aquí. Quien tenga su enlace nuevo lo conserva.`
    : `El ${describe(card)} se descarta para siempre, en todos tus dispositivos${certificate}. ${seat}`;
  if (await ask({ title, body, choices: { yes: "Sí, descártalo" }, cancel: "Mejor no" })) discard(card);
}

/** What the player loses and keeps by replacing the card. Empty if there is nothing to ask about. */
function consequences(card: Card) {
  if (isFrozen(card)) return "";
  if (isLocked(card) && !card.sungMarks)
    return "Este cartón se quita de aquí. Sigue en juego para quien tenga su enlace nuevo.";
  const marks = marked(card.marks);
  const passedOn = [
    !isLocked(card) && seatKept(card),
    card.hasEmail && !card.trouble && "Tu correo pasa al nuevo.",
  ].filter(Boolean);
  if (card.sungMarks) return ["Tu diploma se conserva en «Tus diplomas».", ...passedOn].join(" ");
  if (!(marks || card.linkShown || passedOn.length)) return "";
  const lost = marks ? `, con ${counted(marks, "casilla marcada", "casillas marcadas")}` : "";
  const link = isSaved(card) ? ", y su enlace privado deja de valer" : "";
  return [`Este cartón se descarta para siempre${lost}${link}.`, ...passedOn].join(" ");
}
