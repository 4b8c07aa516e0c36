// What a card's seat in a group adds to the things that the player is told.

import { presides } from "../rules/standings.js";
import { counted } from "../rules/text.js";
import { isFrozen, isVerified } from "./card.js";
import * as notes from "./group-notes.js";
import * as cards from "./store.js";

/** @import { Card } from "./card.js" */

/** @param {Card} card One with a sung bingo. */
export function raceResult(card) {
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

/** @param {Card} card */
export function seatKept({ id, group }) {
  if (!group) return "";
  const wins = notes.get(group.id)?.latest?.own?.racesWon.length ? " y tus victorias" : "";
  const running = group.cardRace === group.race ? "pero desde cero" : `y entras en la carrera ${group.race}`;
  const start = group.raceWon
    ? "aunque esta carrera ya está ganada y para la siguiente necesitarás otro cartón"
    : running;
  const current = cards.current();
  const aside =
    current && current.id !== id && !current.sungMarks
      ? " El que tienes ahora se guarda en «Tus otros cartones»."
      : "";
  return `Con el nuevo mantienes tu sitio${wins} en «${group.name}», ${start}.${aside}`;
}

/**
 * All that goes with the seat, as far as this device knows.
 * @param {Card} card
 */
export function seatLost(card) {
  if (!card.group || isFrozen(card)) return "";
  const { id, name } = card.group;
  const board = notes.get(id)?.latest;
  if (!board) return `Sales del grupo «${name}», que desaparece si no queda nadie más.`;
  if (board.count === 1) return `Sales del grupo «${name}» y, como no queda nadie más, el grupo desaparece.`;
  const wins = board.own?.racesWon.length;
  return [
    `Sales del grupo «${name}».`,
    presides(board) && `Lo administrará ${board.heirName}.`,
    wins && `Pierdes ${counted(wins, "victoria", "victorias")} del marcador.`,
    board.joinPolicy === "password" && "Para volver necesitarás la contraseña.",
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * For where a diploma's name is typed.
 * @param {Card} card
 */
export const nickExposure = ({ group }) =>
  group ? `El marcador de «${group.name}» enlaza a este cartón: quien lo vea podrá leer este nombre.` : "";
