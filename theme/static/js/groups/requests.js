// What the browser asks of a group, noting each outcome on the stored card.

import { isFrozen } from "../cards/card.js";
import { takeNewCard } from "../cards/moves.js";
import * as cards from "../cards/store.js";
import { knownToServer } from "../cards/sync.js";
import { request } from "../core/api.js";
import * as storage from "../core/storage.js";
import { clean } from "../rules/text.js";
import { pageData } from "../ui/dom.js";

/** @import { Card } from "../cards/card.js" */
/** @import { Group } from "../share/texts.js" */

/**
 * @typedef {{cardId: string, alias: string, marked: number, lines: number, completedAt: string | null}} Member
 * @typedef {{winnerCardId: string | null, wonAt: string | null, ownerCardId: string, members: Member[]}} Standings
 */

/** @param {Card | null} card */
export const canSit = (card) => card !== null && !card.sungMarks && !card.trouble && !isFrozen(card);

/** The current card if a group could take it, else a new one. The old one stays on the shelf. */
export function cardForGroup() {
  const card = cards.current();
  return knownToServer(canSit(card) ? card : takeNewCard(pageData("pool")));
}

export const lastAlias = () => storage.read("alias") ?? storage.read("nick") ?? "";

/**
 * Creates a group or joins one, as `path` says.
 * @param {string} path
 * @param {Card} card
 * @param {{alias: string, [field: string]: unknown}} form
 * @returns {Promise<Group>}
 */
export async function sit(path, { id, secret }, form) {
  const group = await request("POST", path, { secret, body: { ...form, cardId: id } });
  const alias = clean(form.alias);
  storage.write("alias", alias);
  cards.update(id, () => ({ group: { id: group.id, name: group.name, alias } }));
  return group;
}

/** @param {Card} card */
export async function leave({ id, secret, group }) {
  await request("DELETE", `/api/groups/${group?.id}/members/${id}`, { secret });
  noteOutside(id);
}

/** @param {string} cardId */
export const noteOutside = (cardId) => cards.update(cardId, () => ({ group: null, groupWinner: false }));

/**
 * @param {string} groupId
 * @param {Card | null} member
 * @returns {Promise<Standings>}
 */
export const fetchStandings = (groupId, member) =>
  request("GET", `/api/groups/${groupId}/standings${member ? `?card=${member.id}` : ""}`, {
    secret: member?.secret,
  });
