// A card as the player sees it: the server's last word with the pending steps applied.

import { signal } from "@preact/signals";
import { cardExpiry, daysLeft } from "../../shared/calendar";
import * as clock from "../../shared/clock";
import { CLEAN, isBingo, marked } from "../rules/card";
import type { Known, Local, SavedCard } from "./saved-card";
import { markStep, stepOf } from "./steps";

export type { Seat } from "./steps";

export type Card = Readonly<
  Omit<Known, "edits"> &
    Omit<Local, "erasure"> &
    Pick<SavedCard, "secret" | "formerIds" | "trouble"> & {
      /** When the bingo was sung. `completedAt` is set only once the server has accepted it. */
      sungAt: string | null;
      /** A name that is on its way to the server. `nick` is the one that the server has. */
      unsentNick: string | null;
      /** The same for the title's gender, and `feminine`. */
      unsentFeminine: boolean | null;
      hasUnsentMarks: boolean;
      /** Nothing else may be sent for the card meanwhile, since its secret may already be the old one. */
      isReplacingKey: boolean;
      /** The id of the old card that still holds the seat in `group`. */
      seatComesFrom: string | null;
      /** A discarded card is kept only until the server has deleted it. */
      discarded: boolean;
      erasure: "pending" | Local["erasure"];
    }
>;

export function shown({ known, pending, local, ...identity }: SavedCard): Card {
  const marks = known.marks.map((mark, cell) => markStep(pending, cell)?.mark ?? mark);
  const bingo = stepOf(pending, "bingo");
  const seat = stepOf(pending, "takeSeat");
  return {
    ...identity,
    ...known,
    ...local,
    marks,
    sungMarks: bingo ? marks.map((mark, cell) => mark || (bingo.marks[cell] ?? CLEAN)) : known.sungMarks,
    sungAt: bingo?.at ?? known.completedAt,
    unsentNick: stepOf(pending, "name")?.nick ?? null,
    unsentFeminine: stepOf(pending, "gender")?.feminine ?? null,
    hasUnsentMarks: stepOf(pending, "mark") !== undefined,
    isReplacingKey: stepOf(pending, "newKey") !== undefined,
    group: seat?.group ?? known.group,
    seatComesFrom: seat?.from.cardId ?? null,
    hasEmail: known.hasEmail || stepOf(pending, "takeEmail") !== undefined,
    discarded: stepOf(pending, "discard") !== undefined,
    erasure: stepOf(pending, "erase") ? "pending" : local.erasure,
  };
}

const ticks = signal(0);

/** Redraws whatever depends on a deadline, since a card can expire while its page stays open. */
export const tick = () => ticks.value++;

function now() {
  ticks.value; // Subscribes the reader.
  return clock.now();
}

/** A card's month starts when it registers. A card with a verified bingo has no deadline. */
export const deadlineOf = ({ secret, expiresAt }: Card) =>
  secret ? Date.parse(expiresAt ?? "") || Infinity : cardExpiry(now());

export const daysLeftFor = (card: Card) => daysLeft(deadlineOf(card), now());

export const isPastDeadline = (card: Card) => deadlineOf(card) <= now();

/** Whether its month has ended without a bingo. */
export const isFrozen = (card: Card) =>
  !card.sungMarks && card.secret !== null && (card.trouble === "expired" || isPastDeadline(card));

export const canSing = (card: Card) =>
  isBingo(card.marks) && !card.sungMarks && !card.discarded && !isFrozen(card);

export const isRegistered = (card: Card) => card.secret !== null && card.trouble === null;

/** Whether its private link was replaced elsewhere. The device keeps showing it, but can't change it. */
export const isLocked = (card: Card) => card.trouble === "locked";

export const isVerified = (card: Card) => card.completedAt !== null && (!card.trouble || isLocked(card));

/** Whether the player has a way back to it from another device. */
export const isSaved = (card: Card) => card.linkShown || card.hasEmail;

/** Whether dropping it would lose nothing. */
export const isUntouched = (card: Card) =>
  !(marked(card.marks) || card.sungMarks || card.group || isSaved(card));

export const hasPersonalData = (card: Card) =>
  Boolean(
    card.nick || card.unsentNick || card.feminine || card.unsentFeminine || card.hasEmail || card.group,
  );

export const isErasing = (card: Card) => card.erasure === "pending";
