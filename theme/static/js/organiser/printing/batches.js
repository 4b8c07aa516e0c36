// Ordering cards, and the links that print them.

import { counted } from "../../rules/text.js";
import { byId, el, setText } from "../../ui/dom.js";
import { onSubmit } from "../../ui/form.js";
import * as gameStore from "../state/game-store.js";
import { drawForecast } from "./forecast-view.js";
import { debounced, input, invalid, redraw, spelt, wholeNumber } from "../forms.js";
import { scene, showing } from "../state/open-game.js";
import { optionsFault, printQuery } from "./print-options.js";
import { send, sync } from "../state/sync.js";

/** @import {Scene} from "../state/open-game.js" */

const MAX_BATCH = 1000;

export function startBatches() {
  onSubmit(byId("new-batch"), order);
  input("count").addEventListener("input", debounced(gameStore.changed));
  for (const event of ["input", "toggle"]) byId("reprint").addEventListener(event, gameStore.changed);
  showing(["imprimir"], draw);
}

function wantedCount() {
  const count = wholeNumber(input("count").value);
  return count >= 1 && count <= MAX_BATCH ? count : 0;
}

async function order() {
  const [now, count] = [scene(), wantedCount()];
  if (!now || !count)
    throw invalid(`Escribe un número de cartones entre 1 y ${MAX_BATCH}. Para más, crea otro lote.`);
  const { id } = now.game;
  // The same request goes out again after a lost reply, even across a reload, and so makes one batch.
  const requestId = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const asked = now.ledger.order?.count === count ? now.ledger.order : { count, requestId };
  gameStore.update(id, (ledger) => ({ ...ledger, order: asked }));
  byId("dealing").hidden = false;
  try {
    gameStore.addBatch(id, await send(id, "POST", "/batches", asked));
    gameStore.update(id, (ledger) => ({ ...ledger, order: undefined }));
    input("count").value = "";
    await sync(id);
    byId("batches-title").focus();
  } finally {
    byId("dealing").hidden = true;
  }
}

/** @param {Scene} now */
function draw({ game, batches }) {
  const left = Math.max(0, game.bears - game.printed);
  setText(byId("new-batch-title"), game.printed ? "Añade otro lote" : "Crea los cartones");
  const room = left
    ? `La lista da al menos para ${spelt(left)}${game.printed ? " más" : ""}`
    : "La lista apenas da para más";
  setText(byId("room-left"), left > MAX_BATCH ? `${room}, en lotes de hasta ${MAX_BATCH}.` : `${room}.`);
  drawForecast(game, game.printed + wantedCount());

  byId("batches").hidden = !batches.length;
  byId("callers-list").setAttribute("href", `/p/${game.id}/lista`);
  const range = byId("reprint", HTMLDetailsElement).open
    ? [input("from").value, input("to").value]
    : ["", ""];
  redraw(byId("batch-list"), [game.id, batches.length, range, String(printQuery())], () => {
    const [from, to] = range.map((typed, end) => (typed.trim() ? wholeNumber(typed) : [1, Infinity][end]));
    const rows = optionsFault() ? [] : batches.flatMap((batch) => batchRow(batch, from, to));
    const fault = optionsFault() || "En ese tramo no hay ningún cartón.";
    return rows.length ? rows : [el("li", { class: "error" }, fault)];
  });
}

/**
 * @param {gameStore.Batch} batch
 * @param {number} from
 * @param {number} to
 */
function batchRow(batch, from, to) {
  const serials = [...batch.cards.keys()].filter((serial) => from <= serial && serial <= to);
  if (!serials.length) return [];
  const [first, last, options] = [serials[0], serials[serials.length - 1], printQuery()];
  const sheets = counted(Math.ceil(serials.length / Number(options.get("perPage"))), "hoja", "hojas");
  const name = first === last ? `Cartón ${first}` : `Del ${first} al ${last}`;
  /** @type {(url: string, words: string, style: string) => Node} */
  const link = (url, words, style) => {
    const href = `${url}&${options}&from=${first}&to=${last}`;
    return el("a", { class: style, href, target: "_blank", "aria-label": `${words}: ${name}` }, words);
  };
  const gaps = serials.length <= last - first ? ". Se saltan los números que repetirían un cartón." : "";
  const amount = el(
    "div",
    { class: "hint" },
    `${counted(serials.length, "cartón", "cartones")} en ${sheets}${gaps}`,
  );
  const links = [link(batch.htmlUrl, "Imprimir", "button primary"), link(batch.pdfUrl, "PDF", "button")];
  return [el("li", { class: "entry" }, el("div", {}, el("b", {}, name), amount), ...links)];
}
