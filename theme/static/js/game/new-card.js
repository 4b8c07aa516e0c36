import { marked } from "../rules/card.js";
import { counted } from "../rules/text.js";
import { ask } from "../ui/ask.js";
import { byId, pageData } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { takeNewCard } from "./moves.js";
import * as shelf from "./shelf.js";

export function startNewCard() {
  for (const id of ["new-card", "replace-expired"]) byId(id).addEventListener("click", offerNewCard);
}

async function offerNewCard() {
  const card = shelf.current();
  const body = card && consequences(card);
  const question = {
    title: "¿Cambiar de cartón?",
    choices: { yes: "Sí, dame otro" },
    cancel: "Me quedo con este",
  };
  if (body && !(await ask({ ...question, body }))) return;
  takeNewCard(pageData("pool"));
  toast("Cartón nuevo. Tienes un mes.");
  byId("card").querySelector("button")?.focus();
}

/**
 * @param {shelf.Card} card
 * @returns {string} Empty if there is nothing to lose.
 */
function consequences(card) {
  if (shelf.isFrozen(card)) return "";
  const seat = card.group ? ` Con el nuevo mantienes tu sitio en «${card.group.name}», pero desde cero.` : "";
  const crown =
    card.groupWinner && card.group
      ? " Nadie más podrá ganar, aunque tu victoria dejará de figurar a tu nombre."
      : "";
  if (card.sungMarks) return `Tu diploma se conserva en «Mis diplomas».${seat}${crown}`;
  const marks = marked(card.marks);
  const lost = marks ? `, con ${counted(marks, "casilla marcada", "casillas marcadas")}` : "";
  return lost || seat ? `Este cartón se descarta para siempre${lost}.${seat}` : "";
}
