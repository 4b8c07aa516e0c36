// A new card takes over its predecessor's seat in a group.

import { isRefusal, request } from "../core/api.js";
import { isErasing, isFrozen } from "./card.js";
import * as cards from "./store.js";

/** @import { Card } from "./card.js" */

/**
 * A card's seat, as the API's `group` has it. One stored at format 1 has no race until the card is next read.
 * @typedef {object} Seat
 * @property {string} id The group's.
 * @property {string} name
 * @property {string} alias
 * @property {number} [race]
 * @property {number} [cardRace]
 * @property {boolean} [raceWon]
 * @property {boolean} [annulled]
 */

/**
 * What a new card gets from the one that it replaces.
 * @param {Card} old
 */
export function seatFrom(old) {
  const { id, secret, group, replaces } = old;
  if (!group || isFrozen(old) || isErasing(old)) return null;
  return { group, replaces: secret ? { cardId: id, secret } : replaces };
}

/**
 * How a card stands that has just taken its seat.
 * @param {{race: number, raceWon: boolean}} group
 */
export const enteredIn = ({ race, raceWon }) => ({ race, cardRace: race, raceWon, annulled: false });

/** @param {Card} card */
export async function takeSeat({ id, secret, group, replaces }) {
  const body = { cardId: id, replaces, member: true };
  // The group may have closed, or removed the old card. The new one then plays on by itself.
  const seated = await request("POST", `/api/groups/${group?.id}/members`, { secret, body }).catch((error) =>
    isRefusal(error, "not_found", "forbidden", "expired", "card_completed", "already_in_group")
      ? null
      : Promise.reject(error),
  );
  if (seated && replaces) cards.update(replaces.cardId, () => ({ group: null, groupWinner: false }));
  const entered = seated && group && { ...group, ...enteredIn(seated) };
  cards.update(id, () => ({ replaces: null, group: entered }));
}
