// Ordering cards, and the links that print them.

import { hasPhones } from "../../rules/phones.js";
import { counted } from "../../rules/text.js";
import { byId, drawIfChanged, el, setText } from "../../ui/dom.js";
import { onSubmit } from "../../ui/form.js";
import { toast } from "../../ui/toast.js";
import { input, invalid, spelt, wholeNumber } from "../forms.js";
import * as gameStore from "../state/game-store.js";
import { showing } from "../state/open-game.js";
import { send, sync } from "../state/sync.js";
import { drawForecast } from "./forecast-view.js";
import { optionsFault, printQuery } from "./print-options.js";

/** @import {Scene} from "../state/open-game.js" */

const USUAL_BATCH = 50;
const MAX_BATCH = 1000;
// WebKit prints every page upright and shrunk, whatever the page asks for.
const PRINTS_PAGES_WELL = navigator.vendor !== "Apple Computer, Inc.";

/** The game that the fields are about, and whether the count in them is the organiser's own. */
const fields = { gameId: "", isTyped: false };
/** The order that this page sent last, and whether it is still on its way. */
const sent = { requestId: "", isPending: false };

export function startBatches() {
  onSubmit(byId("new-batch"), order);
  input("count").addEventListener("input", () => {
    fields.isTyped = true;
    gameStore.changed();
  });
  for (const event of ["input", "toggle"]) byId("reprint").addEventListener(event, gameStore.changed);
  showing(["imprimir"], draw);
}

function wantedCount() {
  const count = wholeNumber(input("count").value);
  return count >= 1 && count <= MAX_BATCH ? count : 0;
}

async function order() {
  const [id, count] = [fields.gameId, wantedCount()];
  if (!count)
    throw invalid(`Escribe un número de cartones entre 1 y ${MAX_BATCH}. Para más, crea otro lote.`);
  byId("dealing").hidden = false;
  try {
    const asked = await orderOf(id, count);
    Object.assign(sent, { requestId: asked.requestId, isPending: true });
    setOrder(id, asked);
    gameStore.addBatch(id, await send(id, "POST", "/batches", { count, requestId: asked.requestId }));
    await sync(id);
    if (id === fields.gameId) fields.isTyped = false;
    setOrder(id, undefined);
    byId("batches-title").focus();
  } finally {
    sent.isPending = false;
    byId("dealing").hidden = true;
  }
}

/**
 * An order with no reply goes out again under the same id, and so makes one batch, until its cards are seen.
 * @param {string} id
 * @param {number} count
 */
async function orderOf(id, count) {
  const earlier = gameStore.get(id)?.order;
  if (earlier && earlier.requestId !== sent.requestId) await sync(id); // It is from before a reload.
  const ledger = gameStore.get(id);
  if (ledger?.order?.count === count && !hasArrived(ledger)) return ledger.order;
  return {
    count,
    requestId: crypto.getRandomValues(new Uint32Array(4)).join("-"),
    printed: ledger?.known.printed,
  };
}

/** @param {Scene["ledger"]} ledger */
const hasArrived = ({ order, known }) => order && known.printed >= (order.printed ?? 0) + order.count;

/**
 * @param {string} id
 * @param {Scene["ledger"]["order"]} order
 */
const setOrder = (id, order) => gameStore.update(id, (ledger) => ({ ...ledger, order }));

/** @param {Scene} now */
function fillFields({ game, ledger }) {
  if (game.id !== fields.gameId) {
    Object.assign(fields, { gameId: game.id, isTyped: false });
    input("from").value = input("to").value = "";
    byId("reprint", HTMLDetailsElement).open = false;
    setText(byId("batch-error"), "");
  }
  if (hasArrived(ledger) && !sent.isPending) {
    if (ledger.order?.requestId === sent.requestId && ledger.order.count === wantedCount())
      fields.isTyped = false;
    setText(byId("batch-error"), "");
    toast(`Se perdió la respuesta, pero la partida tiene ya ${counted(game.printed, "cartón", "cartones")}.`);
    setOrder(game.id, undefined);
  }
  const suggested =
    game.printed || hasPhones(game) ? "" : String(Math.min(ledger.room ?? USUAL_BATCH, MAX_BATCH));
  if (!fields.isTyped) input("count").value = suggested;
}

/** @param {Scene} now */
function draw(now) {
  const { game, batches } = now;
  fillFields(now);
  const left = Math.max(0, game.bears - game.printed - Math.max(game.phones ?? 0, game.tickets ?? 0));
  setText(byId("new-batch-title"), game.printed ? "Añade otro lote" : "Crea los cartones");
  const room = left
    ? `La lista da al menos para ${spelt(left)}${game.printed ? " más" : ""}`
    : "La lista apenas da para más";
  setText(byId("room-left"), left > MAX_BATCH ? `${room}, en lotes de hasta ${MAX_BATCH}.` : `${room}.`);
  const paper = game.printed + (sent.isPending && hasArrived(now.ledger) ? 0 : wantedCount());
  // Until the first phone is in, those who are expected and have no paper stand for them.
  const expected = game.phones ? Math.max(0, (now.ledger.room ?? 0) - paper) : 0;
  drawForecast(game, paper + (now.tickets.size || expected));

  byId("batches").hidden = !batches.length;
  byId("callers-list").setAttribute("href", `/p/${game.id}/lista`);
  const range = byId("reprint", HTMLDetailsElement).open
    ? [input("from").value, input("to").value]
    : ["", ""];
  drawIfChanged(
    byId("batch-list"),
    [game.id, batches.length, range, String(printQuery()), optionsFault()],
    () => {
      const [from, to] = range.map((typed, end) => (typed.trim() ? wholeNumber(typed) : [1, Infinity][end]));
      const rows = optionsFault() ? [] : batches.flatMap((batch) => batchRow(batch, from, to));
      const fault = optionsFault() || "En ese tramo no hay ningún cartón.";
      return rows.length ? rows : [el("li", { class: "error" }, fault)];
    },
  );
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
  const links = PRINTS_PAGES_WELL
    ? [link(batch.htmlUrl, "Imprimir", "button primary"), link(batch.pdfUrl, "PDF", "button")]
    : [link(batch.pdfUrl, "PDF", "button primary"), link(batch.htmlUrl, "Imprimir", "button")];
  return [el("li", { class: "entry" }, el("div", {}, el("b", {}, name), amount), ...links)];
}
