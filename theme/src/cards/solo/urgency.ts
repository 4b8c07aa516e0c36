import { type Card, daysLeftFor } from "../state/card";

const LAST_DAYS = 5;

export const isUrgent = (card: Card) => !card.sungMarks && daysLeftFor(card) <= LAST_DAYS;
