// A card's seat in a group: what the groups' pages learn about it, and handing it on to a new card.

import { batch } from "@preact/signals";
import { orNullIfRefused, request, type Schemas } from "../../shared/api";
import { play } from "./actions";
import type { Card } from "./card";
import { keepCard } from "./replies";
import type { CardReply } from "./saved-card";
import { type Seat, type StepOf, withoutKinds } from "./steps";
import { asHeld, savedCard, updateKnown, updatePending } from "./store";

const NO_SEAT = ["not_found", "forbidden", "expired", "card_completed", "already_in_group"];

/** Stores what a group's reply said about a card's seat. It overrules a seat that was still on its way. */
export function noteSeat(id: string, group: Seat | null, groupWinner = savedCard(id)?.known.groupWinner) {
  batch(() => {
    updateKnown(id, { group, groupWinner: Boolean(group && groupWinner) });
    updatePending(id, (pending) => withoutKinds(pending, "takeSeat"));
  });
}

/** How a card stands when it has just taken its seat. One that is older than the race stays out of it. */
export const enteredIn = (group: Schemas["GroupView"], card: Pick<Card, "createdAt">) => ({
  race: group.race,
  cardRace: group.race - Number(predates(card, group)),
  raceWon: group.raceWon,
  annulled: false,
});

export const predates = (card: Pick<Card, "createdAt">, group: Schemas["GroupView"]) =>
  group.race > 1 && Date.parse(card.createdAt) < Date.parse(group.raceStartedAt);

/** Keeps a card that the server issued for a seat, and plays it. */
export function adoptCard(reply: CardReply, secret: string) {
  batch(() => {
    keepCard(reply, secret);
    play(reply.id);
  });
}

/** If the group has closed or has removed the old card, the new card plays on by itself. */
export async function takeSeat(card: Card, { from, group }: StepOf<"takeSeat">) {
  const { id, secret } = card;
  const body = { cardId: id, replaces: asHeld(from), member: true };
  const joined = await orNullIfRefused(
    request("POST", `/api/groups/${group.id}/members`, { secret, body }),
    ...NO_SEAT,
  );
  if (!joined) return updatePending(id, (pending) => withoutKinds(pending, "takeSeat"));
  batch(() => {
    noteSeat(from.cardId, null);
    noteSeat(id, { ...group, ...enteredIn(joined, card) });
  });
}
