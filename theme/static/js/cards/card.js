// A card as this device holds it, and what follows from that.

import * as clock from "../core/clock.js";
import { cardExpiry, daysLeft } from "../rules/calendar.js";
import { honorific, isBingo, marked } from "../rules/card.js";

/** @import { Mark, Situation } from "../rules/card.js" */

/**
 * What the server has yet to hear is part of the card, so it survives a reload. Fields are only ever added.
 * @typedef {object} Card
 * @property {1} format
 * @property {string} id The server's, or `local-…` until it registers.
 * @property {string[]} formerIds
 * @property {string | null} secret Null until it registers.
 * @property {(Situation | null)[]} cells
 * @property {Mark[]} marks The server's, under `unsentMarks`.
 * @property {string} createdAt
 * @property {string | null} expiresAt
 * @property {Mark[] | null} sungMarks Set when the bingo is sung here, before the server knows.
 * @property {string | null} sungAt
 * @property {string | null} completedAt Set when the server has accepted the bingo.
 * @property {string | null} honorific As the server awarded it.
 * @property {string | null} eventTitle The called game in which it won.
 * @property {string | null} nick As the server has it.
 * @property {string | null} draftNick Typed, but not accepted. It never leaves the device.
 * @property {boolean} nickOverruled An accepted name yielded to another device's edit, and is a draft again.
 * @property {Record<string, Mark>} unsentMarks
 * @property {string | null} unsentNick
 * @property {Record<string, string> | null} edits The last edit of each cell and of the name; null if unknown.
 * @property {Record<string, string[]>} trails For each unsent edit, those that its author knew of, then itself.
 * @property {import("./seat.js").Seat | null} group
 * @property {boolean} groupWinner
 * @property {Predecessor | null} replaces The old card whose seat it has yet to take.
 * @property {Predecessor | null} inheritsEmail The old card whose email it has yet to take.
 * @property {boolean} hasEmail
 * @property {boolean} subscribed The newsletter's box was ticked for it on this device.
 * @property {boolean} linkShown Its private link may be in use elsewhere.
 * @property {boolean} offered A link brought it while another was in play, and the player has yet to choose.
 * @property {boolean} discarded It stays only until the server has been told.
 * @property {Seen | null} seen What the player knew of it on discarding it.
 * @property {boolean} rescued Its discarding was called off, and the player has yet to be told.
 * @property {Erasure | null} erasure
 * @property {"expired" | "unknown" | null} trouble Why the server won't vouch for it.
 *
 * @typedef {{cardId: string, secret: string}} Predecessor
 * @typedef {{marks: Mark[], groupId: string | null, hasEmail: boolean, revision?: number}} Seen
 * @typedef {{trail: string[], outcome: "pending" | "done" | "refused"}} Erasure
 */

/** The fields that a card starts without. A stored card that lacks one gets it from here. */
const UNPLAYED = {
  format: /** @type {const} */ (1),
  formerIds: [],
  secret: null,
  sungMarks: null,
  sungAt: null,
  completedAt: null,
  honorific: null,
  eventTitle: null,
  nick: null,
  draftNick: null,
  nickOverruled: false,
  unsentMarks: {},
  unsentNick: null,
  edits: null,
  trails: {},
  group: null,
  groupWinner: false,
  replaces: null,
  inheritsEmail: null,
  hasEmail: false,
  subscribed: false,
  linkShown: false,
  offered: false,
  discarded: false,
  seen: null,
  rescued: false,
  erasure: null,
  trouble: null,
};

/**
 * @param {Pick<Card, "id" | "cells" | "marks" | "createdAt" | "expiresAt"> & Partial<Card>} fields
 * @returns {Card}
 */
export const make = (fields) => ({ ...UNPLAYED, ...fields });

/**
 * A card's month starts when it registers.
 * @param {Card} card
 */
export const deadlineOf = ({ secret, expiresAt }) =>
  secret ? Date.parse(expiresAt ?? "") || Infinity : cardExpiry(clock.now());

/** @param {Card} card One with no bingo. */
export const daysLeftFor = (card) => daysLeft(deadlineOf(card), clock.now());

/** @param {Card} card */
export const isPastDeadline = (card) => deadlineOf(card) <= clock.now();

/** @param {Card} card */
export const isFrozen = (card) =>
  !card.sungMarks && card.secret !== null && (card.trouble === "expired" || isPastDeadline(card));

/** @param {Card} card */
export const canSing = (card) => isBingo(card.marks) && !card.sungMarks && !card.discarded && !isFrozen(card);

/** @param {Card} card */
export const isRegistered = (card) => card.secret !== null && card.trouble === null;

/** @param {Card} card */
export const isVerified = (card) => isRegistered(card) && card.completedAt !== null;

/**
 * Whether the player has a way back to it from another device.
 * @param {Card} card
 */
export const isSaved = (card) => card.linkShown || card.hasEmail;

/**
 * Whether nobody could miss it.
 * @param {Card} card
 */
export const isUntouched = (card) => !(marked(card.marks) || card.sungMarks || card.group || isSaved(card));

/** @param {Card} card */
export const hasPersonalData = (card) => Boolean(card.nick || card.unsentNick || card.hasEmail || card.group);

/** @param {Card} card */
export const isErasing = (card) => card.erasure?.outcome === "pending";

/** @param {Card} card One with a sung bingo. */
export const titleOf = (card) => card.honorific ?? honorific(card.sungMarks ?? card.marks);

/**
 * The name that its diploma has, or will have once the server hears.
 * @param {Card} card
 */
export const nickOf = (card) => card.unsentNick ?? (isErasing(card) ? "" : (card.nick ?? ""));
