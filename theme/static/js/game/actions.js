// Of all that can be done with a card, one thing leads, and it changes with the month.

import { daysLeftFor, isFrozen, isSaved } from "../cards/card.js";
import { marked, SITUATIONS } from "../rules/card.js";
import { byId, setText } from "../ui/dom.js";

/** @import { Card } from "../cards/card.js" */

export const LAST_DAYS = 5;

// Safari, and so every browser on iOS, erases a site's storage after a week away. Apps' own browsers keep theirs apart.
const FORGETFUL = /iPhone|iPad|^(?!.*(Chrome|Android)).*Safari|; wv\)|Instagram|FBA[NV]|Telegram|Twitter/;

const mayForget = () =>
  FORGETFUL.test(navigator.userAgent) && !matchMedia("(display-mode: standalone)").matches;

/**
 * @param {Card} card
 * @returns {[id: string | null, reason: string]}
 */
function leadFor(card) {
  const left = SITUATIONS - marked(card.marks);
  if (card.sungMarks) return ["open-diploma", ""];
  if (isFrozen(card)) return [null, ""]; // Its own are on its cover.
  if (daysLeftFor(card) <= LAST_DAYS)
    return ["hurry", `${left === 1 ? "Te falta una" : `Te faltan ${left}`}. Alguien sabrá dónde pasa.`];
  if (left === SITUATIONS || isSaved(card)) return ["share-progress", ""];
  return [
    "save-card",
    mayForget()
      ? "Este navegador puede olvidar tu cartón antes de que acabe el mes."
      : "Por ahora solo está en este navegador.",
  ];
}

/** @param {Card} card */
export function drawActions(card) {
  const [leadId, reason] = leadFor(card);
  const isInPlay = !card.sungMarks && !isFrozen(card);
  const shown = {
    "open-diploma": card.sungMarks !== null,
    hurry: leadId === "hurry",
    "share-progress": isInPlay && leadId !== "hurry",
    "save-card": !isFrozen(card),
    remind: isInPlay && daysLeftFor(card) > 1,
  };
  for (const [id, isShown] of Object.entries(shown)) {
    const button = byId(id);
    button.hidden = !isShown;
    button.className = id === leadId ? "button primary" : "link";
    const place = byId(id === leadId ? "lead" : "lesser");
    if (button.parentElement !== place) place.prepend(button);
  }
  setText(byId("lead-reason"), reason);
  byId("marking").hidden = !isInPlay;
}
