// Erasing a player's name, email and alias from their cards.

import { effect } from "@preact/signals";
import { ask } from "../../shared/ask";
import { toast } from "../../shared/toast";
import { isFeminine } from "../diploma/heading";
import { erasureWarning, nameOf } from "../held-text";
import { shownDialog } from "../open-dialog";
import { seatLost } from "../seat-text";
import { type Card, isErasing } from "../state/card";
import { erase } from "../state/personal-data";
import { allCards } from "../state/store";

export const keptCards = () => allCards().filter((card) => !card.discarded);

export function erasureStatus(card: Card) {
  if (card.erasure !== "done") return erasureWarning(card);
  const inTheGame = card.eventTitle
    ? " Si tu nombre sale en la página de la partida, pide a quien la organizó que lo quite."
    : "";
  return `Hecho: el ${nameOf(card)} ya no tiene nombre, correo ni grupo.${inTheGame}`;
}

export async function offerToErase(cards: Card[]) {
  const which = cards.length === 1 ? `del ${nameOf(cards[0])}` : "de todos estos cartones";
  const body = [
    "Se borran el nombre del diploma, el correo y el alias.",
    ...(cards.some(isFeminine) ? ["El título deja de ir en femenino."] : []),
    ...new Set(cards.map(seatLost)),
    "Las marcas se quedan, y un diploma se sigue verificando, sin nombre. Esto no te da de baja del boletín: para eso, usa el enlace que va en sus correos.",
  ].join(" ");
  const title = `¿Borrar tus datos ${which}?`;
  if (await ask({ title, body, choices: { yes: "Sí, bórralos" }, cancel: "Mejor no" }))
    for (const { id } of cards) erase(id);
}

/** When the last pending erasure ends and its dialog has been closed, a toast says which were done. */
export function announceErasures() {
  const awaited = new Set<string>();
  return effect(() => {
    const cards = keptCards();
    const pending = cards.filter(isErasing);
    for (const { id } of pending) awaited.add(id);
    if (pending.length > 0) return;
    const done = cards.filter((card) => awaited.has(card.id) && card.erasure === "done");
    awaited.clear();
    if (done.length > 0 && shownDialog.peek()?.name !== "erase") toast(done.map(erasureStatus).join(" "));
  });
}
