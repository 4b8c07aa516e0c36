// Draws the current card.

import * as clock from "../core/clock.js";
import { daysLeft } from "../rules/calendar.js";
import { COLUMNS, rows, serial } from "../rules/card.js";
import { byId, el, setText } from "../ui/dom.js";
import * as shelf from "./shelf.js";

let drawnLayout = "";

/** @param {shelf.Card} card */
export function drawCard(card) {
  const root = byId("card");
  // The buttons outlive registering and marking, and so the focus does too.
  const layout = JSON.stringify(card.cells);
  if (layout !== drawnLayout) layOut(root, card);
  drawnLayout = layout;

  const frozen = shelf.isFrozen(card);
  for (const cell of root.querySelectorAll("button[data-cell]")) {
    const mark = card.marks[Number(cell.getAttribute("data-cell"))];
    cell.setAttribute("data-mark", String(mark));
    cell.setAttribute("aria-pressed", String(mark > 0));
    cell.setAttribute("aria-describedby", `mark-${mark}`);
    cell.toggleAttribute("disabled", frozen);
  }
  byId("expired").hidden = !frozen;
  const known = card.secret && card.trouble !== "unknown";
  setText(byId("serial"), known ? `N.º ${serial(card.id)}` : "Cartón sin registrar");
  setText(byId("deadline"), frozen ? "Fuera de plazo" : deadline(card));
}

/**
 * @param {HTMLElement} root
 * @param {shelf.Card} card
 */
function layOut(root, card) {
  const slots = root.querySelectorAll(".carton-row");
  rows(card.cells).forEach((cells, row) => {
    const drawn = cells.map((cell, column) =>
      cell
        ? el("button", { type: "button", class: "cell", "data-cell": `${row * COLUMNS + column}` }, cell.text)
        : el("span", { class: "blank" }),
    );
    slots[row].replaceChildren(...drawn);
  });
}

/** @param {shelf.Card} card */
function deadline(card) {
  if (shelf.isVerified(card) || !card.expiresAt) return "Bingo cantado";
  if (card.sungMarks) return card.trouble ? "Bingo sin verificar" : "Bingo pendiente";
  const days = daysLeft(Date.parse(card.expiresAt), clock.now());
  if (days === 0) return "Caduca hoy";
  return days === 1 ? "Queda 1 día" : `Quedan ${days} días`;
}
