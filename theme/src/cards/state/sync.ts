// Sends the cards' steps through the shared queue, and keeps up with what other devices do.

import { effect } from "@preact/signals";
import { ApiError, isRefusal } from "../../shared/api";
import { poll } from "../../shared/poll";
import { createSender, type Job } from "../../shared/queue";
import { type Card, hasPersonalData, isPastDeadline, isRegistered, isSaved, shown } from "./card";
import { openLink, waitingLinks } from "./links";
import { nextRequest } from "./next-request";
import { refresh, sendBeforeLeaving } from "./requests";
import { singAll, startSinging } from "./singing";
import { allCards, cardById, currentCard, savedCards, update } from "./store";

// Each read costs money, so a page follows closely only if some card may be open on another device. The usage
// benchmark prices this pace.
const FOLLOWING = { fastest: 9000, slowest: 120_000, backOff: 7 };
const CLOSE_WATCH = 180_000;

/** The ids of the cards to read once the steps have gone. */
const wanted = new Set<string>();

const sender = createSender({ lock: "evbingo.sync", nextStep, nextRead });

/** Whether the last try failed, and left something for the server to hear. */
export const isBehind = sender.isBehind;

/** Sends all that is waiting, and reads the card in `pull`. Resolves after one try, answered or not. */
export function sync({ pull }: { pull?: string } = {}) {
  if (pull) wanted.add(pull);
  return sender.flush();
}

/** With `follow`, the page shows the current card, and so keeps reading it. */
export function startSync({ follow = false } = {}) {
  addEventListener("online", resume);
  addEventListener("pagehide", leave);
  document.addEventListener("visibilitychange", () => (document.hidden ? leave() : resume()));
  singAll(); // The page may have closed between the sixth mark and its bingo.
  startSinging();
  resume();
  sender.sendOnChange();
  if (follow) followCurrentCard();
}

/** Another device may have played a card that is set aside here, or changed or erased the name on a diploma. */
function resume() {
  for (const card of allCards())
    if (!card.trouble && (!card.completedAt || hasPersonalData(card) || isSaved(card))) wanted.add(card.id);
  sync({ pull: currentCard()?.id });
}

/** A phone that is locked may not run this page again in time. */
function leave() {
  singAll();
  for (const saved of savedCards()) sendBeforeLeaving(saved);
}

function followCurrentCard() {
  const look = async () => {
    const card = currentCard();
    if (!card || !isRegistered(card) || sender.isBusy()) return false;
    await sync({ pull: card.id });
    return String(cardById(card.id)?.marks) !== String(card.marks);
  };
  const isShared = () => allCards().some(isSaved);
  const following = poll(look, { ...FOLLOWING, patience: () => (isShared() ? CLOSE_WATCH : 0) });
  const wake = () => {
    if (isShared()) following.wake();
  };
  effect(wake); // It runs again whenever a card changes.
  for (const event of ["pointerdown", "keydown"]) addEventListener(event, wake);
  addEventListener("focus", following.now);
}

function nextStep(skip: string[]): Job | null {
  const link = waitingLinks().find((key) => !skip.includes(key));
  if (link) return { subject: link, send: () => openLink(link) };
  for (const saved of savedCards()) {
    const send = !skip.includes(saved.known.id) && nextRequest(saved);
    if (send) return jobFor(shown(saved), send);
  }
  return null;
}

function nextRead(): Job | null {
  for (const id of wanted) {
    wanted.delete(id);
    const card = cardById(id);
    if (card?.secret && !card.discarded && !card.isReplacingKey) return jobFor(card, () => read(card));
  }
  return null;
}

/** A read that the network fails is still wanted, and goes with the next try. */
const read = (card: Card) =>
  refresh(card).catch((error) => {
    if (error instanceof ApiError && error.isTemporary) wanted.add(card.id);
    throw error;
  });

/** A refusal that is known to be final is stored with the card. The queue tries again after any other. */
const jobFor = (card: Card, send: () => Promise<void>): Job => ({
  subject: card.id,
  send: () =>
    send().catch((error) => {
      if (!isRefusal(error, "expired", "not_found", "forbidden")) throw error;
      // Its certificate needs the marks that other devices made in time.
      if (isRefusal(error, "expired")) wanted.add(card.id);
      // Once an expired card's record has gone, it is a plain 404.
      const isOver = isRefusal(error, "expired") || card.trouble === "expired" || isPastDeadline(card);
      const trouble = isRefusal(error, "forbidden") ? "locked" : isOver ? "expired" : "unknown";
      // Without locks, another tab may have been given a new secret meanwhile.
      update(card.id, (saved) => (saved.secret === card.secret ? { ...saved, trouble } : saved));
    }),
});
