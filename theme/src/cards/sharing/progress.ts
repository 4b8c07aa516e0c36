// Sharing a card that is still in play.

import { ask } from "../../shared/ask";
import { copy, shareSheet } from "../../shared/clipboard";
import { site } from "../../shared/site";
import { toast } from "../../shared/toast";
import { marked } from "../rules/card";
import { type Card, daysLeftFor, isRegistered } from "../state/card";
import { cardById } from "../state/store";
import { freshen } from "../state/up-to-date";
import { cluesText, progressText } from "./texts";

const SHARE_ANYWAY = {
  title: "El enlace va con retraso",
  body: "Tus últimas marcas aún no han llegado al servidor. Quien lo abra no las verá hasta que vuelvas aquí con conexión.",
  choices: { yes: "Compartir igualmente" },
  cancel: "Mejor luego",
};

export const shareProgress = (id: string) => share(id, (card, url) => progressText(marked(card.marks), url));

export const askForClues = (id: string) =>
  share(id, (card, url) => {
    const missing = card.cells.flatMap((cell, index) => (cell && !card.marks[index] ? cell.text : []));
    return cluesText(missing, daysLeftFor(card), url);
  });

async function share(id: string, write: (card: Card, url: string) => string) {
  const before = cardById(id);
  if (!before?.secret || before.hasUnsentMarks) await freshen(id);
  const card = cardById(id);
  if (!card || !isRegistered(card))
    return toast("Este cartón no consta en el registro, así que aún no tiene enlace. Prueba con conexión.");
  if (card.hasUnsentMarks && !(await ask(SHARE_ANYWAY))) return;
  const text = write(card, `${site.url}/c/${card.id}`);
  if (!(await shareSheet({ text })) && (await copy(text)))
    toast("Enlace copiado. Con él se mira, pero no se marca.");
}
