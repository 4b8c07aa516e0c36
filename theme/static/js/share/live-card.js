// /c/{id}: someone else's card, following their marks.

import { ApiError, request } from "../core/api.js";
import { poll } from "../core/poll.js";
import { marked } from "../rules/card.js";
import { byId, setText } from "../ui/dom.js";
import { announce } from "../ui/toast.js";

/** @import { Card } from "../cards/card.js" */

const SPOKEN = ["sin marcar", "sufrida", "causada"];
const GONE = "Este cartón ya no está en juego: lo han descartado o ha caducado. Así es como quedó.";

const watching = poll(look, { slowest: 15_000 });

async function look() {
  try {
    const card = await request("GET", `/api/cards/${byId("watched").dataset.card}`);
    setText(byId("news"), "");
    return draw(card);
  } catch (error) {
    const gone = error instanceof ApiError && error.code === "not_found";
    setText(
      byId("news"),
      gone ? GONE : "Sin conexión: puede que el cartón haya avanzado. Seguimos intentándolo.",
    );
    if (gone) watching.stop();
    throw error;
  }
}

/** @param {Card} card */
function draw({ cells, completedAt, ...card }) {
  const marks = card.sungMarks ?? card.marks;
  const watched = byId("watched");
  const news = [];
  for (const cell of watched.querySelectorAll("[data-cell]")) {
    const index = Number(cell.getAttribute("data-cell"));
    if (cell.getAttribute("data-mark") === String(marks[index])) continue;
    cell.setAttribute("data-mark", String(marks[index]));
    cell.querySelector(".unseen")?.replaceChildren(`(${SPOKEN[marks[index]]})`);
    news.push(`${cells[index]?.text}: ${SPOKEN[marks[index]]}.`);
  }
  if (completedAt && byId("sung").hidden) news.push("¡Bingo!");
  byId("sung").hidden = !completedAt;
  watched
    .querySelector(".carton-head span")
    ?.replaceChildren(`${marked(marks)} de ${cells.filter(Boolean).length}`);
  if (news.length) announce(news.join(" "));
  return news.length > 0;
}
