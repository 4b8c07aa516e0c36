// «Mis diplomas», and the other cards that this device holds.

import { isFrozen, isVerified, nickOf, titleOf } from "../cards/card.js";
import { play } from "../cards/moves.js";
import { describe, nameOf } from "../cards/standing.js";
import * as cards from "../cards/store.js";
import { sync } from "../cards/sync.js";
import { openConsolation } from "../diploma/consolation-dialog.js";
import { openDiploma } from "../diploma/dialog.js";
import { offerToDiscard } from "../keeping/new-card.js";
import { longDate } from "../rules/calendar.js";
import { button, byId, drawIfChanged, el } from "../ui/dom.js";

/** @import { Card } from "../cards/card.js" */

export function startLists() {
  draw();
  cards.onChange(draw);
  if (location.hash === "#diplomas") byId("diplomas").scrollIntoView();
}

function draw() {
  const held = cards
    .all()
    .filter((card) => !card.discarded)
    .reverse();
  const currentId = cards.current()?.id;
  const diplomas = held.filter((card) => card.sungMarks);
  const others = held.filter((card) => !card.sungMarks && card.id !== currentId);
  byId("diplomas").hidden = diplomas.length === 0;
  drawIfChanged(byId("diploma-list"), diplomas.map(details), () => diplomas.map(diplomaRow));
  byId("set-aside").hidden = others.length === 0;
  drawIfChanged(byId("set-aside-list"), others.map(describe), () => others.map(otherRow));
}

/** @param {Card} card */
const details = (card) =>
  [
    nickOf(card),
    card.eventTitle,
    longDate(card.sungAt ?? card.createdAt),
    nameOf(card),
    !isVerified(card) && "sin verificar",
  ]
    .filter(Boolean)
    .join(" · ");

/** @param {Card} card */
function diplomaRow(card) {
  const row = button("", () => openDiploma(card.id), "filed");
  row.append(el("b", {}, titleOf(card)), " ", el("span", { class: "hint" }, details(card)));
  return el("li", {}, row);
}

/** @param {Card} card */
function otherRow(card) {
  const resume = () => {
    play(card.id);
    sync({ pull: card.id });
    byId("card").focus();
  };
  return el(
    "li",
    {},
    el("b", { class: "sentence" }, describe(card)),
    el(
      "div",
      { class: "lesser" },
      isFrozen(card)
        ? button("Ver su certificado", () => openConsolation(card.id), "link")
        : button("Jugar con este", resume, "link"),
      button("Descartarlo", () => offerToDiscard(card.id), "link"),
    ),
  );
}
