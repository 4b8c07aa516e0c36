// What a player can do to a card. Each action shows at once, as a pending step that sync.ts then sends.

import { batch, effect } from "@preact/signals";
import * as clock from "../../shared/clock";
import { LIMITS } from "../../shared/limits";
import { randomId, stamped } from "../../shared/queue";
import * as storage from "../../shared/storage";
import { cleanMarks, deal, type Mark, type Situation } from "../rules/card";
import { type Card, canSing, isErasing, isFrozen, isLocked, isUntouched, shown } from "./card";
import { dealtHere, type SavedCard } from "./saved-card";
import { type Action, markStep, type Step, type Trail, withStep } from "./steps";
import {
  cardById,
  currentCard,
  edit,
  put,
  savedCard,
  setCurrent,
  update,
  updateLocal,
  updatePending,
} from "./store";

const shortId = () => randomId().slice(-6);

/**
 * Deals a card and plays it. `old` is the card that it replaces, as the player saw it: that one hands on its seat
 * and its email, and is discarded unless it has a bingo or a certificate. Without `old`, the current card is only
 * set aside.
 */
export function takeNewCard(pool: Situation[], old: Card | null = null) {
  const dealt = dealtHere(`local-${shortId()}`, deal(pool, Math.random), clock.now());
  const replaced = savedCard(old?.id);
  const pending = replaced ? handedOn(replaced) : [];
  batch(() => {
    put({ ...dealt, pending });
    setCurrent(dealt.known.id);
    if (old && !isFrozen(old)) discard(old);
  });
}

/** Deals a card whenever there is none to play with, unless it `mustWait`. */
export const keepDealing = (pool: Situation[], mustWait?: () => boolean) =>
  effect(() => {
    if (!currentCard() && !mustWait?.()) takeNewCard(pool);
  });

/** The steps by which a new card takes over from this one. A card that never registered passes on its own. */
function handedOn(old: SavedCard): Step[] {
  const card = shown(old);
  if (isErasing(card) || isLocked(card)) return [];
  if (!old.secret) return old.pending.filter(({ kind }) => kind === "takeSeat" || kind === "takeEmail");
  const from = { cardId: card.id, secret: old.secret };
  const actions: Action[] = [];
  if (card.group) actions.push({ kind: "takeSeat", from, group: card.group });
  if (card.hasEmail) actions.push({ kind: "takeEmail", from });
  return actions.map(stamped);
}

/**
 * The server will delete the card only if it holds nothing more than the player saw in `seenCard`. A card that
 * looks expired counts as seen empty, because the device's clock may be wrong.
 */
export function discard(seenCard: Card) {
  sing(seenCard.id);
  const { marks, group, hasEmail } = seenCard;
  const seen = {
    marks: isFrozen(seenCard) ? cleanMarks(marks) : marks,
    groupId: group?.id ?? null,
    hasEmail,
  };
  update(seenCard.id, (saved) => {
    if (shown(saved).sungMarks) return saved;
    const kept = saved.secret ? saved.pending : [];
    const pending = withStep(kept, { kind: "discard", seen, checked: null });
    return { ...saved, pending, local: { ...saved.local, rescued: false } };
  });
}

/** Makes a card the current one. The one before is set aside, or discarded if it is untouched. */
export function play(id: string) {
  const [before, card] = [currentCard(), cardById(id)];
  if (!card) return;
  batch(() => {
    updateLocal(card.id, { offered: false, rescued: false });
    setCurrent(card.id);
    if (before && before.id !== card.id && isUntouched(before)) discard(before);
  });
}

export function setMark(id: string, cell: number, mark: Mark) {
  edit(id, (saved) => {
    const trail = extended(markStep(saved.pending, cell)?.trail, saved.known.edits[cell]);
    return { ...saved, pending: withStep(saved.pending, { kind: "mark", cell, mark, trail }) };
  });
}

/** Sings the bingo, if the card has one to sing. */
export function sing(id: string) {
  const card = cardById(id);
  if (!card || !canSing(card)) return;
  updatePending(id, (pending) => withStep(pending, { kind: "bingo", marks: card.marks }));
}

/** The last name that was published from this device, to offer for the next diploma. */
export const rememberedNick = () => storage.read("nick") ?? "";

export const forgetRememberedNick = () => storage.write("nick", null);

export const noteLinkShown = (id: string) => updateLocal(id, { linkShown: true });

export const declineOffer = (id: string) => updateLocal(id, { offered: false });

export const dismissRescue = (id: string) => updateLocal(id, { rescued: false });

/** The trail of a new edit. It continues that of a pending edit, or else starts from the server's last one. */
export function extended(pendingTrail: Trail | undefined, lastEdit: string | undefined): Trail {
  const before = pendingTrail?.length ? pendingTrail : lastEdit ? [lastEdit] : [];
  return [...before, shortId()].slice(-LIMITS.trailLength);
}
