// Sharing a card that is still in play.

import { daysLeftFor } from "../cards/card.js";
import * as cards from "../cards/store.js";
import { freshen } from "../cards/sync.js";
import { site } from "../core/site.js";
import { marked } from "../rules/card.js";
import { cluesText, progressText } from "../share/texts.js";
import { ask } from "../ui/ask.js";
import { copy, shareSheet } from "../ui/clipboard.js";
import { toast } from "../ui/toast.js";

/** @import { Card } from "../cards/card.js" */

/** @param {string} id */
export const shareProgress = (id) => share(id, (card, url) => progressText(marked(card.marks), url));

/** @param {string} id */
export const askForClues = (id) =>
  share(id, (card, url) => {
    const missing = card.cells.flatMap((cell, index) => (cell && !card.marks[index] ? cell.text : []));
    return cluesText(missing, daysLeftFor(card), url);
  });

/** @param {Card | null} card */
const isAhead = (card) => !card?.secret || Object.keys(card.unsentMarks).length > 0;

/**
 * @param {string} id
 * @param {(card: Card, url: string) => string} write
 */
async function share(id, write) {
  if (isAhead(cards.get(id))) await freshen(id);
  const card = cards.get(id);
  if (!card?.secret || card.trouble)
    return toast("Este cartón no consta en el registro, así que aún no tiene enlace. Prueba con conexión.");
  const question = {
    title: "El enlace va con retraso",
    body: "Tus últimas marcas aún no han llegado al servidor. Quien lo abra no las verá hasta que vuelvas aquí con conexión.",
    choices: { yes: "Compartir igualmente" },
    cancel: "Mejor luego",
  };
  if (isAhead(card) && !(await ask(question))) return;
  const text = write(card, `${site.url}/c/${card.id}`);
  if (!(await shareSheet({ text })) && (await copy(text)))
    toast("Enlace copiado. Con él se mira, pero no se marca.");
}
