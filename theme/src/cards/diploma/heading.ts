// The title and the name on a card's diploma: those that it has, or will have once the server hears.

import { honorific } from "../rules/card";
import { type Card, isErasing } from "../state/card";

/** The other titles are the same in both genders. */
export const FEMININE_TITLES: Record<string, string> = { "Resignado Sufridor": "Resignada Sufridora" };

const honorificOf = (card: Card) => card.honorific ?? honorific(card.sungMarks ?? card.marks);

export const hasFeminineTitle = (card: Card) =>
  card.sungMarks !== null && honorificOf(card) in FEMININE_TITLES;

export const isFeminine = (card: Card) => card.unsentFeminine ?? (!isErasing(card) && Boolean(card.feminine));

export const titleOf = (card: Card, feminine = isFeminine(card)) =>
  (feminine && FEMININE_TITLES[honorificOf(card)]) || honorificOf(card);

export const nickOf = (card: Card) => card.unsentNick ?? (isErasing(card) ? "" : (card.nick ?? ""));

export const hasUnsentHeading = (card: Card) =>
  card.unsentNick !== null || card.unsentFeminine !== null || isErasing(card);
