// What a card's seat in a group adds to the things that the player is told.

import { counted } from "../shared/text";
import { type Card, isVerified } from "./state/card";
import { groupNote } from "./state/group-notes";
import { currentCard } from "./state/store";

/** For a card with a bingo. */
export function raceResult(card: Card) {
  const { group, groupWinner } = card;
  if (!group || !isVerified(card)) return "";
  const isPast = group.cardRace !== group.race;
  if (groupWinner)
    return isPast
      ? `Ganaste la carrera ${group.cardRace} de «${group.name}».`
      : `¡Has ganado en «${group.name}»!`;
  if (group.annulled) return `En «${group.name}» te han anulado la victoria, pero el diploma sigue valiendo.`;
  return isPast
    ? `«${group.name}» ya va por la carrera ${group.race}, y este cartón era de la ${group.cardRace}. El diploma vale igual.`
    : `En «${group.name}» se te han adelantado, pero el diploma no te lo quita nadie.`;
}

/** What a new card keeps of this one's seat. */
export function seatKept({ id, group, sungMarks, linkShown }: Card) {
  if (!group) return "";
  const wins = groupNote(group.id)?.latest?.you?.racesWon.length ? " y tus victorias" : "";
  const running = group.cardRace === group.race ? "pero desde cero" : `y entras en la carrera ${group.race}`;
  const start = group.raceWon
    ? "aunque esta carrera ya está ganada y para la siguiente necesitarás otro cartón"
    : running;
  const current = currentCard();
  const aside =
    current && current.id !== id && !current.sungMarks
      ? " El que tienes ahora se guarda en «Tus otros cartones»."
      : "";
  const link =
    sungMarks && linkShown
      ? " El enlace privado que guardaste abrirá el diploma, pero ya no tu sitio: guarda también el cartón nuevo."
      : "";
  return `Con el nuevo mantienes tu sitio${wins} en «${group.name}», ${start}.${aside}${link}`;
}

/** All that the player loses along with the seat, as far as this device knows. */
export function seatLost(card: Card) {
  if (!card.group) return "";
  const { id, name } = card.group;
  const board = groupNote(id)?.latest;
  if (!board) return `Sales del grupo «${name}», que desaparece si no queda nadie más.`;
  if (board.memberCount === 1)
    return `Sales del grupo «${name}» y, como no queda nadie más, el grupo desaparece.`;
  const wins = board.you?.racesWon.length;
  return [
    `Sales del grupo «${name}».`,
    board.you?.isOwner && `Lo administrará ${board.heirAlias}.`,
    wins && `Pierdes ${counted(wins, "victoria", "victorias")} del marcador.`,
    board.joinPolicy === "password" && "Para volver necesitarás la contraseña.",
  ]
    .filter(Boolean)
    .join(" ");
}
