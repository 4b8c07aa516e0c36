// «Mis diplomas», and the cards that are set aside.

import { openDiploma } from "../game/diploma-dialog.js";
import * as shelf from "../game/shelf.js";
import { sync } from "../game/sync.js";
import { longDate } from "../rules/calendar.js";
import { button, byId, el } from "../ui/dom.js";
import { describe, play } from "./owner-link.js";
import { openSaveDialog } from "./save-dialog.js";

let drawn = "";

export function startLists() {
  draw();
  shelf.onChange(draw);
  if (location.hash === "#diplomas") byId("diplomas").scrollIntoView();
}

function draw() {
  const cards = shelf
    .all()
    .filter((card) => !card.discarded)
    .reverse();
  const currentId = shelf.current()?.id;
  const diplomas = cards.filter((card) => card.sungMarks);
  const aside = cards.filter((card) => !card.sungMarks && card.id !== currentId && !shelf.isFrozen(card));
  // Redrawing for no reason would take the focus away.
  const state = JSON.stringify([
    diplomas.map((card) => [card.id, shelf.isVerified(card)]),
    aside.map(describe),
  ]);
  if (state === drawn) return;
  drawn = state;
  byId("diplomas").hidden = diplomas.length === 0;
  byId("diploma-list").replaceChildren(...diplomas.map(diplomaRow));
  byId("set-aside").hidden = aside.length === 0;
  byId("set-aside-list").replaceChildren(...aside.map(asideRow));
}

/** @param {shelf.Card} card */
function diplomaRow(card) {
  const verified = shelf.isVerified(card);
  const show = () => {
    openDiploma(card.id);
    sync({ pull: card.id });
  };
  return el(
    "li",
    { class: "shelved" },
    button(shelf.titleOf(card), show, "link title"),
    el(
      "span",
      { class: "hint" },
      longDate(card.sungAt ?? card.createdAt) + (verified ? "" : " · sin verificar"),
    ),
    verified
      ? button("Guardar o borrar mis datos", () => openSaveDialog(shelf.get(card.id)), "link hint")
      : "",
  );
}

/** @param {shelf.Card} card */
function asideRow(card) {
  const resume = () => {
    play(card.id);
    sync({ pull: card.id });
    byId("card").querySelector("button")?.focus();
  };
  return el("li", {}, button(`Jugar con ${describe(card)}`, resume, "link"));
}
