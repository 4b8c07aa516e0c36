// How each game's talk with the server is going, so that a screen can say so without waiting for a time-out.

import { ApiError } from "../../core/api.js";
import * as gameStore from "./game-store.js";

export const PATIENCE = 2000;
const FRESH_FOR = 15_000;
export const NO_ANSWER = new ApiError("unreachable", "El servidor no responde.", 0);

/** @type {Map<string, {failure: ApiError | null, answeredAt: number, overdue?: number}>} */
const links = new Map();

/** @param {string} id */
const linkOf = (id) => links.get(id) ?? { failure: null, answeredAt: 0 };

/**
 * How the last try ended, or that this one is taking too long.
 * @param {string} id
 */
export const trouble = (id) => linkOf(id).failure;

/**
 * False on opening, and on waking a phone, until the server has answered.
 * @param {string} id
 */
export const isFresh = (id) => Date.now() - linkOf(id).answeredAt < FRESH_FOR;

/** @param {string} id */
export function noteWait(id) {
  if (linkOf(id).overdue !== undefined) return;
  const giveUp = () => noteOutcome(id, trouble(id) ?? NO_ANSWER);
  links.set(id, { ...linkOf(id), overdue: setTimeout(giveUp, PATIENCE) });
  if (!isFresh(id) && !trouble(id)) gameStore.changed();
}

/**
 * A long try is not overdue while its replies keep coming. One that failed is mended only by ending well.
 * @param {string} id
 */
export function noteProgress(id) {
  noteOutcome(id, trouble(id) === NO_ANSWER ? null : trouble(id));
  noteWait(id);
}

/**
 * @param {string} id
 * @param {ApiError | null} failure
 */
export function noteOutcome(id, failure) {
  const before = linkOf(id);
  const isNews = failure?.message !== before.failure?.message || (!failure && !isFresh(id));
  clearTimeout(before.overdue);
  links.set(id, { failure, answeredAt: failure ? before.answeredAt : Date.now() });
  if (isNews) gameStore.changed();
}
