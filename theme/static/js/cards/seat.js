// A new card takes over its predecessor's seat in a group.

import { isRefusal, request } from "../core/api.js";
import { isErasing, isFrozen } from "./card.js";
import * as cards from "./store.js";

/** @import { Card } from "./card.js" */

/**
 * What a new card gets from the one that it replaces.
 * @param {Card} old
 */
export function seatFrom(old) {
  const { id, secret, group, replaces } = old;
  if (!group || isFrozen(old) || isErasing(old)) return null;
  return { group, replaces: secret ? { cardId: id, secret } : replaces };
}

/** @param {Card} card */
export async function takeSeat({ id, secret, group, replaces }) {
  const body = { cardId: id, alias: group?.alias, replaces };
  // The group may have closed, or removed the old card. The new one then plays on by itself.
  const seated = await request("POST", `/api/groups/${group?.id}/members`, { secret, body }).catch((error) =>
    isRefusal(error, "not_found", "forbidden", "expired", "card_completed", "already_in_group")
      ? null
      : Promise.reject(error),
  );
  if (seated && replaces) cards.update(replaces.cardId, () => ({ group: null }));
  cards.update(id, () => ({ replaces: null, group: seated && group }));
}
