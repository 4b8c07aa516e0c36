// «Borrar mis datos»: every card that this device holds, what is on it, and what came of erasing it.

import { hasPersonalData, isErasing } from "../cards/card.js";
import { erase } from "../cards/moves.js";
import { seatLost } from "../cards/seat-words.js";
import { describe, erasureStanding, nameOf } from "../cards/standing.js";
import * as cards from "../cards/store.js";
import { onNews, sync } from "../cards/sync.js";
import { ask } from "../ui/ask.js";
import { openDialog } from "../ui/dialog.js";
import { button, byId, drawIfChanged, el } from "../ui/dom.js";
import { toast } from "../ui/toast.js";

/** @import { Card } from "../cards/card.js" */

const dialog = () => byId("erase-dialog", HTMLDialogElement);
const listed = () => cards.all().filter((card) => !card.discarded);

let firstId = "";
/** @type {string[]} The cards being erased, until the last of them is done. */
let underWay = [];

/** @param {string} [id] The card to list first. */
export function openEraseDialog(id = "") {
  firstId = id;
  // What was done before says nothing of what another device has added since.
  for (const card of listed()) {
    if (card.erasure && !isErasing(card)) cards.update(card.id, () => ({ erasure: null }));
    sync({ pull: card.id });
  }
  openDialog(dialog());
  draw();
}

export function startEraseDialog() {
  onNews(draw);
  byId("erase-all").addEventListener("click", () => offerToErase(cards.all()));
  const fromAddressBar = () => {
    if (location.hash !== "#borrar") return;
    history.replaceState(null, "", location.pathname);
    openEraseDialog();
  };
  addEventListener("hashchange", fromAddressBar);
  fromAddressBar();
  draw();
}

function draw() {
  const done = listed().filter((card) => underWay.includes(card.id) && card.erasure?.outcome === "done");
  const pending = listed().filter(isErasing);
  underWay = pending.length ? [...done, ...pending].map((card) => card.id) : [];
  if (!dialog().open) return done.length > 0 && !pending.length && toast(done.map(erasureStanding).join(" "));
  /** @param {Card} card */
  const rank = (card) => 2 * Number(card.id === firstId) + Number(card.sungMarks !== null);
  const held = listed()
    .reverse()
    .sort((a, b) => rank(b) - rank(a));
  byId("erase-all").hidden = held.length < 2;
  const state = held.map((card) => [describe(card), contents(card), erasureStanding(card)]);
  return drawIfChanged(byId("erase-list"), state, () => held.map(row));
}

/** @param {Card} card */
function contents(card) {
  if (!hasPersonalData(card)) return "Que sepamos aquí, no tiene nombre, correo ni grupo.";
  const nick = card.nick || card.unsentNick;
  const parts = [
    nick && `el nombre «${nick}»`,
    card.hasEmail && "un correo",
    card.group && `tu alias en «${card.group.name}»`,
  ];
  return `Tiene ${new Intl.ListFormat("es").format(parts.flatMap((part) => part || []))}.`;
}

/** @param {Card} card */
function row(card) {
  const action = button("Borrar de este cartón", () => offerToErase([card]));
  action.setAttribute("aria-label", `Borrar de este cartón: ${nameOf(card)}`);
  const standing = card.erasure ? el("p", { class: "notice" }, erasureStanding(card)) : action;
  const isClean = card.erasure?.outcome === "done";
  return el(
    "li",
    {},
    el("b", { class: "sentence" }, describe(card)),
    isClean ? "" : el("p", {}, contents(card)),
    standing,
  );
}

/** @param {Card[]} chosen */
async function offerToErase(chosen) {
  const which = chosen.length === 1 ? `del ${nameOf(chosen[0])}` : "de todos estos cartones";
  const body = [
    "Se borran el nombre del diploma, el correo y el alias.",
    ...new Set(chosen.map(seatLost)),
    "Las marcas se quedan, y un diploma se sigue verificando, sin nombre. Esto no te da de baja del boletín: para eso, usa el enlace que va en sus correos.",
  ].join(" ");
  if (
    await ask({
      title: `¿Borrar tus datos ${which}?`,
      body,
      choices: { yes: "Sí, bórralos" },
      cancel: "Mejor no",
    })
  )
    for (const { id } of chosen) erase(id);
}
