// Which card a player takes into a group: the current one, or a new one. They are asked if something is at stake.

import { seatLost } from "../cards/seat-text";
import { type Card, deadlineOf, isFrozen, isLocked, isUntouched } from "../cards/state/card";
import { predates } from "../cards/state/seats";
import { cardById, currentCard } from "../cards/state/store";
import type { Schemas } from "../shared/api";
import { ask } from "../shared/ask";
import { dayAndHour } from "../shared/calendar";
import { boardReader } from "./seat-status";

type Group = Schemas["GroupView"];

export type Choice = "current" | "fresh";

export const canJoin = (card: Card) => !card.sungMarks && !card.trouble && !isFrozen(card);

/** Whether the card is older than a race that can still be won, and so would stay out of it. */
const isTooOld = (card: Card, group?: Group) =>
  Boolean(group && !group.raceWon && card.secret && predates(card, group));

/** What will become of the current card, for the form. */
export function cardHint(group?: Group) {
  const card = currentCard();
  if (!card) return "Te daremos un cartón al entrar. No hace falta cuenta.";
  if (card.sungMarks)
    return "Tu cartón ya tiene bingo: entrarás con uno nuevo. El diploma sigue en «Tus diplomas».";
  if (isLocked(card)) return "El enlace privado de tu cartón se ha cambiado: entrarás con uno nuevo.";
  if (!canJoin(card)) return "Tu cartón ha caducado o no consta en el registro: entrarás con uno nuevo.";
  if (card.group) return `Tu cartón está en «${card.group.name}». Antes de entrar eliges qué hacer con él.`;
  if (isTooOld(card, group))
    return "Tu cartón es anterior a esta carrera. Para correrla te daremos uno nuevo.";
  return `Entras con el cartón que ya tienes, con sus marcas. Caduca el ${dayAndHour(deadlineOf(card))}.`;
}

/** Null if the player thinks better of it. */
export async function chooseCard(card: Card | null, group?: Group): Promise<Choice | null> {
  if (card?.sungMarks && card.group && !isLocked(card)) {
    return ask({
      title: "¿Estar en dos grupos?",
      body: `Empiezas un cartón nuevo. El del bingo conserva su diploma y su sitio en «${card.group.name}», que seguirás viendo junto a tu cartón.`,
      choices: { fresh: "Sí, con un cartón nuevo" },
      cancel: "Mejor no",
    });
  }
  if (!card || !canJoin(card)) return "fresh";
  const tooOld = isTooOld(card, group) ? "Es anterior a esta carrera, así que no puede ganarla." : "";
  if (card.group) {
    await boardReader(card.group.id)(); // What leaving would cost, as of now.
    const seated = cardById(card.id);
    if (!seated?.group) return chooseCard(seated, group);
    const [current, fresh] = ["Salir de ese y entrar", "Entrar con un cartón nuevo"];
    return ask({
      title: "¿Cambiar de grupo?",
      body: `Un cartón solo cabe en un grupo. Si te traes el tuyo, conservas sus marcas. ${tooOld} ${seatLost(seated)} Con un cartón nuevo estás en los dos, y el de ahora se guarda en «Tus otros cartones».`,
      choices: tooOld ? { fresh, current } : { current, fresh },
      cancel: "Me quedo donde estoy",
    });
  }
  if (!tooOld) return "current";
  if (isUntouched(card)) return "fresh";
  return ask({
    title: "Tu cartón sale con ventaja",
    body: `${tooOld} Uno nuevo sí, y este se guarda en «Tus otros cartones» por si quieres acabarlo.`,
    choices: { fresh: "Entrar con uno nuevo", current: "Entrar con este" },
    cancel: "Mejor no",
  });
}
