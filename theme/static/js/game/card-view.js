// Draws the current card.

import { daysLeftFor, isFrozen, isVerified } from "../cards/card.js";
import { COLUMNS, marked, PER_ROW, rows, SITUATIONS, serial } from "../rules/card.js";
import { byId, el, setText } from "../ui/dom.js";
import { LAST_DAYS } from "./actions.js";

/** @import { Card } from "../cards/card.js" */

const CONFETTI = 18;

let drawnLayout = "";

/** @param {Card} card */
export function drawCard(card) {
  const root = byId("card");
  // The buttons outlive registering and marking, and so the focus does too.
  const layout = JSON.stringify(card.cells);
  const isSameCard = layout === drawnLayout;
  if (!isSameCard) layOut(root, card);
  drawnLayout = layout;

  /** @type {(element: Element, name: string, value: unknown) => void} What happens in view lands; the rest is just there. */
  const show = (element, name, value) => {
    if (isSameCard && element.getAttribute(name) === String(value)) return;
    element.setAttribute(name, String(value));
    element.classList.toggle("lands", isSameCard);
  };

  const marks = card.sungMarks ?? card.marks;
  const frozen = isFrozen(card);
  for (const cell of root.querySelectorAll("button[data-cell]")) {
    const mark = marks[Number(cell.getAttribute("data-cell"))];
    show(cell, "data-mark", mark);
    cell.setAttribute("aria-pressed", String(mark > 0));
    cell.setAttribute("aria-describedby", `mark-${mark}`);
    cell.toggleAttribute("disabled", frozen);
  }
  root.querySelectorAll(".carton-row").forEach((row, index) => {
    const isLine = marked(rows(marks)[index]) === PER_ROW;
    show(row, "data-line", isLine);
    setText(/** @type {Element} */ (row.querySelector(".line-stamp")), isLine ? "¡Línea!" : "");
  });
  show(root, "data-sung", card.sungMarks !== null);
  byId("confetti").hidden = !card.sungMarks;
  root.toggleAttribute("data-full", marked(marks) === SITUATIONS);
  root.toggleAttribute("data-urgent", !card.sungMarks && daysLeftFor(card) <= LAST_DAYS);

  byId("expired").hidden = !frozen;
  setText(byId("progress"), `${marked(marks)} de ${SITUATIONS}`);
  setText(
    byId("serial"),
    card.secret && card.trouble !== "unknown" ? `N.º ${serial(card.id)}` : "Sin registrar",
  );
  setText(byId("deadline"), frozen ? "Fuera de plazo" : deadline(card));
}

/**
 * @param {HTMLElement} root
 * @param {Card} card
 */
function layOut(root, card) {
  const slots = root.querySelectorAll(".carton-row");
  rows(card.cells).forEach((cells, row) => {
    const drawn = cells.map((cell, column) => {
      const attributes = {
        type: "button",
        class: "cell",
        "data-cell": `${row * COLUMNS + column}`,
        "data-repeatable": "",
      };
      return cell ? el("button", attributes, cell.text) : el("span", { class: "blank" });
    });
    drawn[cells.lastIndexOf(null)].append(el("b", { class: "line-stamp" }));
    slots[row].replaceChildren(...drawn);
  });
  byId("confetti").replaceChildren(...Array.from({ length: CONFETTI }, scrap));
}

/** @type {(_: unknown, index: number) => HTMLElement} */
function scrap(_, index) {
  const element = el("i", { class: "swatch", "data-swatch": `${1 + (index % 2)}` });
  element.style.setProperty("--turn", `${index / CONFETTI}turn`);
  element.style.setProperty("--reach", `calc(${38 + ((index * 7) % 5) * 7} * var(--cqi))`);
  return element;
}

/** @param {Card} card */
function deadline(card) {
  if (isVerified(card)) return "Bingo cantado";
  if (card.sungMarks) return card.trouble ? "Bingo sin verificar" : "Bingo pendiente";
  const days = daysLeftFor(card);
  if (days === 0) return "¡Caduca hoy!";
  return days === 1 ? "¡Queda 1 día!" : `Quedan ${days} días`;
}
