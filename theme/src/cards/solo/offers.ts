// Which actions the page offers for a card. One of them leads, and it changes as the month goes by.

import { marked, SITUATIONS } from "../rules/card";
import { type Card, daysLeftFor, isFrozen, isLocked, isSaved, isUntouched } from "../state/card";
import type { Action } from "./actions";
import { isUrgent } from "./urgency";

export type Offers = { lead: Action | null; reason: string; others: Action[] };

/** With `mayForget`, the browser is one that erases a site's storage by itself. */
export function offersFor(card: Card, mayForget: boolean): Offers {
  const always: Action[] = ["new-card", "recover"];
  if (isFrozen(card)) return { lead: null, reason: "", others: ["recover"] }; // The rest are on its cover.
  if (isLocked(card)) return { lead: card.sungMarks ? "open-diploma" : null, reason: "", others: always };
  if (card.sungMarks) return { lead: "open-diploma", reason: "", others: ["new-card", "save-card"] };

  if (isUntouched(card)) return { lead: null, reason: "", others: ["save-card", ...always] };

  const rest: Action[] = daysLeftFor(card) > 1 ? ["remind", ...always] : always;
  const left = SITUATIONS - marked(card.marks);
  const hasNews = left < SITUATIONS;
  if (hasNews && isUrgent(card)) {
    const reason = `${left === 1 ? "Te falta una" : `Te faltan ${left}`}. Alguien sabrá dónde pasa.`;
    return { lead: "hurry", reason, others: ["save-card", ...rest] };
  }
  if (isSaved(card))
    return { lead: hasNews ? "share-progress" : null, reason: "", others: ["save-card", ...rest] };
  const reason = mayForget
    ? "Este navegador puede olvidar tu cartón antes de que acabe el mes."
    : "Por ahora solo está en este navegador.";
  return { lead: "save-card", reason, others: hasNews ? ["share-progress", ...rest] : rest };
}
