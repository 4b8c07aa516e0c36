// The seats that this device holds: which card has each, how its race is going, and why one has gone.

import { isErasing, isFrozen } from "../cards/card.js";
import * as notes from "../cards/group-notes.js";
import * as cards from "../cards/store.js";
import { sync } from "../cards/sync.js";
import { isRefusal, request, watch } from "../core/api.js";
import * as clock from "../core/clock.js";
import { summarise } from "../rules/standings.js";

/** @import { Note } from "../cards/group-notes.js" */
/** @import { Standings } from "../rules/standings.js" */

/**
 * The card that holds this device's seat. While it has `replaces`, the seat is still on its way to it.
 * @param {string} groupId
 */
export function holder(groupId) {
  const claims = cards
    .all()
    .filter((card) => card.group?.id === groupId)
    .filter((card) => !(card.discarded || card.trouble || isFrozen(card) || isErasing(card)));
  return claims.filter((card) => card.replaces).at(-1) ?? claims.at(-1) ?? null;
}

/** Keeps a note of each seat, so that the player can be told when it has gone. */
export function startNoting() {
  cards.onChange(takeNotes);
  takeNotes();
}

function takeNotes() {
  // An erasure takes the alias off this device too.
  const isErasure = cards.all().some(isErasing);
  if (isErasure) for (const { id } of notes.all()) if (!holder(id)) notes.drop(id);
  for (const card of cards.all()) {
    const { group, replaces, expiresAt } = card;
    if (!group || card.discarded) continue;
    const [note, seated] = [notes.get(group.id), holder(group.id)];
    // A card that lost its seat before it was ever noted still leaves a note, once.
    if (seated ? seated.id !== card.id : note || isErasure) continue;
    const { id, name, alias } = group;
    const cardId = replaces ? (note?.cardId ?? replaces.cardId) : card.id;
    notes.put({ ...(!note?.ending && note), id, name, alias, cardId, expiresAt, ending: null });
  }
}

/**
 * Reads a board as its member, and notes what it finds.
 * @param {string} groupId
 * @returns {() => Promise<Standings | null>} Gives the very same object until it changes, and null without a seat.
 */
export function asMember(groupId) {
  const read = watch();
  let asked = 0;
  return async function look() {
    const [turn, card] = [++asked, holder(groupId)];
    if (card?.replaces) return null;
    /** @type {Standings | null} */
    const standings =
      card &&
      (await read(`/api/groups/${groupId}/standings?card=${card.id}`, { secret: card.secret }).catch(
        (error) =>
          isRefusal(error, "forbidden", "members_only", "not_found") ? null : Promise.reject(error),
      ));
    if (turn !== asked || holder(groupId)?.id !== card?.id) return null;
    const latest = standings && summarise(standings, card?.id);
    if (!card || !latest?.own) return explainAbsence(groupId).then(() => null);
    const { alias, race: cardRace, annulled, completedAt } = latest.own;
    notes.update(groupId, ({ seen }) => ({ latest, at: clock.now(), seen: seen ?? latest }));
    if (cards.get(card.id)?.completedAt !== completedAt) return standings; // One of the two is behind.
    cards.update(card.id, ({ group }) => ({
      group: group && {
        ...group,
        alias,
        race: latest.race,
        cardRace,
        raceWon: latest.wonAt !== null,
        annulled,
      },
      groupWinner: cardRace === latest.race ? latest.winnerCardId === card.id : card.groupWinner,
    }));
    return standings;
  };
}

/**
 * A request of a member's, in the name of the card that holds the seat.
 * @param {string} method
 * @param {string} groupId
 * @param {string} path What follows the group's own.
 * @param {object} [body]
 */
export async function command(method, groupId, path, body) {
  if (holder(groupId)?.replaces) await sync();
  const card = holder(groupId);
  return request(method, `/api/groups/${groupId}${path}?card=${card?.id}`, { secret: card?.secret, body });
}

/**
 * For a seat that the player has given up, and so needs no explaining.
 * @param {string} groupId
 */
export function forgetSeat(groupId) {
  unseatCards(groupId);
  notes.drop(groupId);
}

/** @param {string} groupId */
function unseatCards(groupId) {
  for (const { id, group } of cards.all())
    if (group?.id === groupId) cards.update(id, () => ({ group: null, groupWinner: false, replaces: null }));
}

/** @param {string} groupId */
async function explainAbsence(groupId) {
  const note = notes.get(groupId);
  // A seat that is on another device may yet be lost there.
  if (!note || (note.ending && note.ending.why !== "handedOn")) return;
  const { state, cardId } = await whereabouts(note);
  if (notes.get(groupId)?.cardId !== note.cardId || holder(groupId)?.replaces) return;
  if (state === "seated" || (state === "handedOn" && cards.get(cardId))) {
    if (state === "handedOn") cards.update(note.cardId, () => ({ group: null, groupWinner: false }));
    await sync({ pull: cardId });
    return;
  }
  const hasExpired = state === "out" && !note.ending && Date.parse(note.expiresAt ?? "") <= clock.now();
  unseatCards(groupId);
  notes.update(groupId, () => ({ ending: { why: hasExpired ? "expired" : state, cardId } }));
}

/**
 * With its card gone from the device, all that can be asked is whether the group is still there.
 * @param {Note} note
 * @returns {Promise<{state: "seated" | notes.Ending["why"], cardId?: string}>}
 */
async function whereabouts({ id, cardId }) {
  const secret = cards.get(cardId)?.secret;
  try {
    if (secret) return await request("GET", `/api/groups/${id}/members/${cardId}`, { secret });
    await request("GET", `/api/groups/${id}`);
  } catch (error) {
    if (isRefusal(error, "not_found")) return { state: "gone" };
    if (!isRefusal(error, "forbidden")) throw error;
  }
  return { state: "out" };
}
