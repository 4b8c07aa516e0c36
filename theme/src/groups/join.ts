// Taking a seat, by founding a group or joining one. A refusal changes nothing on this device.

import { batch } from "@preact/signals";
import type { Card } from "../cards/state/card";
import { dropGroupNote } from "../cards/state/group-notes";
import { enteredIn, noteSeat } from "../cards/state/seats";
import { currentCard } from "../cards/state/store";
import { sync } from "../cards/state/sync";
import { knownToServer } from "../cards/state/up-to-date";
import { isRefusal, request, type Schemas } from "../shared/api";
import * as storage from "../shared/storage";
import { clean } from "../shared/text";
import { type Choice, canJoin, chooseCard } from "./card-choice";
import { holder } from "./seats";
import { adoptSpare, recoverSpare, spareCard } from "./spare-card";

type Group = Schemas["GroupView"];
/** The card that asks for a seat, and the group that it leaves to take it. */
type Applicant = { cardId: string; leaves?: string };

/** What the player chose, by card and group, so that a mistyped password doesn't bring the question back. */
const answers = new Map<string, Choice>();

export const lastAlias = () => storage.read("alias") ?? "";
export const rememberAlias = (alias: string) => storage.write("alias", clean(alias));

/** The group in which the current card is still racing. */
export function racingIn() {
  const card = currentCard();
  return card && canJoin(card) ? card.group : null;
}

/** Resolves to whether the player is in. They may have thought better of it. */
export const joinGroup = (group: Group, form: { alias: string; password?: string }) =>
  withFreshCards(async () => {
    const send = (applicant: Applicant, secret: string) =>
      request("POST", `/api/groups/${group.id}/members`, { secret, body: { ...form, ...applicant } });
    return Boolean(holder(group.id) ?? (await takeSeat(form.alias, send, (card) => chooseCard(card, group))));
  }).catch(async (error) => {
    // If only the reply was lost, the card already has its seat.
    if (isRefusal(error, "unreachable")) await rereadCards();
    if (!holder(group.id)) throw error;
    return true;
  });

/**
 * Resolves to the address of the group's page, or to null if the player thought better of it. `formerGroupId` is
 * the group that they knew their card to be in: any other was founded by an attempt whose reply was lost.
 */
export const foundGroup = (form: Omit<Schemas["NewGroup"], keyof Applicant>, formerGroupId?: string) =>
  withFreshCards(async () => {
    const group = racingIn();
    if (group && group.id !== formerGroupId) return `/g/${group.id}#ya-creado`;
    const send = (applicant: Applicant, secret: string) =>
      request("POST", "/api/groups", { secret, body: { ...form, ...applicant } });
    const id = await takeSeat(form.alias, send, group ? async () => "fresh" : chooseCard);
    return id && `/g/${id}`;
  });

/** Resolves to the group's id. `choose` says which card goes in, and may ask the player. */
async function takeSeat(
  alias: string,
  send: (applicant: Applicant, secret: string) => Promise<Group>,
  choose: (current: Card | null) => Promise<Choice | null>,
) {
  if (currentCard()?.seatComesFrom) await sync();
  const current = currentCard();
  const situation = `${current?.id} ${current?.group?.id}`;
  const choice = answers.get(situation) ?? (await choose(current));
  if (!choice) return null;
  answers.set(situation, choice);
  const spare = choice === "fresh" ? await spareCard() : null;
  const card = spare ?? (await knownToServer(current));
  const leaves = card.group?.id;
  const group = await send({ cardId: card.id, leaves }, card.secret);
  answers.clear();
  batch(() => {
    rememberAlias(alias);
    if (spare) adoptSpare(spare);
    noteSeat(card.id, { id: group.id, name: group.name, alias: clean(alias), ...enteredIn(group, card) });
    if (leaves && leaves !== group.id) dropGroupNote(leaves);
  });
  return group.id;
}

/** Runs an attempt, and once more if it shows that a lost reply or another device had changed the card. */
async function withFreshCards<Result>(attempt: () => Promise<Result>) {
  await recoverSpare();
  try {
    return await attempt();
  } catch (error) {
    if (!isRefusal(error, "already_in_group", "card_completed", "expired")) throw error;
    answers.clear();
    await rereadCards();
    return attempt();
  }
}

const rereadCards = () => Promise.all([recoverSpare(), sync({ pull: currentCard()?.id })]);
