// The title and the name on a card's diploma.

import { honorific } from "../rules/card";
import { type Card, isErasing } from "../state/card";

export const titleOf = (card: Card) => card.honorific ?? honorific(card.sungMarks ?? card.marks);

/** The name that its diploma has, or will have once the server hears. */
export const nickOf = (card: Card) => card.unsentNick ?? (isErasing(card) ? "" : (card.nick ?? ""));
