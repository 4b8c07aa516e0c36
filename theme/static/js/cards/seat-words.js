// What a card's seat in a group adds to the things that the player is told.

import { isVerified } from "./card.js";

/** @import { Card } from "./card.js" */

/** @param {Card} card One with a sung bingo. */
export function raceResult(card) {
  if (!card.group || !isVerified(card)) return "";
  return card.groupWinner
    ? `¡Has ganado en «${card.group.name}»!`
    : `En «${card.group.name}» se te han adelantado, pero el diploma no te lo quita nadie.`;
}

/** @param {Card} card */
export const seatKept = ({ group }) =>
  group ? `Con el nuevo mantienes tu sitio en «${group.name}», pero desde cero.` : "";

/** @param {Card} card */
export const seatLost = ({ group }) => (group ? `Sales del grupo «${group.name}».` : "");

/** @param {Card} card */
export const nickExposure = ({ group }) => (group ? `También quien vea el marcador de «${group.name}».` : "");
