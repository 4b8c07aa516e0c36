// How the cards will look. The specimen comes from the press itself, with its warnings.

import { download } from "../../core/api.js";
import { clean, length } from "../../rules/text.js";
import { byId, el, setText } from "../../ui/dom.js";
import * as gameStore from "../state/game-store.js";
import { debounced } from "../forms.js";
import { showing } from "../state/open-game.js";

const form = () => byId("print-options", HTMLFormElement);
const fields = () => /** @type {HTMLInputElement[]} */ ([...form().querySelectorAll("[name]")]);

let gameId = "";
let shown = "";

/** The query of a print link. */
export const printQuery = () =>
  new URLSearchParams(
    fields().map(({ name, type, value, checked }) => [
      name,
      type === "checkbox" ? String(Number(checked)) : value,
    ]),
  );

/** Why the press would refuse these options; empty if it wouldn't. */
export function optionsFault() {
  const field = fields().find(({ value, dataset }) => length(clean(value)) > Number(dataset.most));
  if (!field) return "";
  const [name, most] = [field.labels?.[0].textContent, field.dataset.most];
  return `«${name}» admite ${most} caracteres como mucho y tiene ${length(clean(field.value))}.`;
}

export function startPrintOptions() {
  form().addEventListener("submit", (event) => event.preventDefault());
  form().addEventListener("input", () => {
    gameStore.update(gameId, (ledger) => ({ ...ledger, printOptions: String(printQuery()) }));
  });
  let wanted = { url: "", title: "" };
  const previewSoon = debounced(() => preview(wanted));
  showing(["imprimir"], ({ game, ledger }) => {
    if (game.id !== gameId) restore(game.id, ledger.printOptions);
    setText(byId("options-error"), optionsFault());
    wanted = { url: `/print/${game.id}/muestra?${printQuery()}`, title: game.title };
    if (!optionsFault()) previewSoon();
  });
}

/**
 * @param {string} id
 * @param {string} [saved]
 */
function restore(id, saved) {
  [gameId, shown] = [id, ""];
  form().reset();
  byId("specimen").replaceChildren();
  const query = new URLSearchParams(saved);
  for (const field of fields().filter(({ name }) => query.has(name))) {
    if (field.type === "checkbox") field.checked = query.get(field.name) === "1";
    else field.value = query.get(field.name) ?? "";
  }
}

/** @param {{url: string, title: string}} wanted */
async function preview(wanted) {
  const asked = JSON.stringify(wanted);
  if (asked === shown) return;
  shown = asked;
  const html = await download(wanted.url).then(
    (reply) => reply.text(),
    () => "",
  );
  if (asked !== shown) return;
  const page = new DOMParser().parseFromString(html, "text/html");
  const card = page.querySelector("section svg");
  byId("specimen").replaceChildren(card ?? el("p", { class: "hint" }, "La muestra necesita conexión."));
  byId("print-warnings").replaceChildren(...page.querySelectorAll("#print-warnings p"));
  if (!card) shown = "";
}
