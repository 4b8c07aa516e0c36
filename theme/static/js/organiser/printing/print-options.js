// How the cards will look. The options belong to the game, so they follow it to every device: the ledger
// holds only the edits that the server has yet to hear.

import { ApiError } from "../../core/api.js";
import { clean, length } from "../../rules/text.js";
import { byId, setText } from "../../ui/dom.js";
import { debounced } from "../forms.js";
import { trouble } from "../state/connection.js";
import * as gameStore from "../state/game-store.js";
import { askServer, scene, showing } from "../state/open-game.js";
import { sync } from "../state/sync.js";
import { mostPerPage, showSpecimen } from "./specimen.js";

/** @import {Ledger} from "../../rules/ledger.js" */
/** @import {Scene} from "../state/open-game.js" */
/** @typedef {Record<string, string>} Options By their names in a print link. */

const form = () => byId("print-options", HTMLFormElement);
const fields = () => /** @type {HTMLInputElement[]} */ ([...form().querySelectorAll("[name]")]);

/** @type {Options} What the form says before anyone touches it. */
let standard = {};

/** The query of the open game's print links. */
export function printQuery() {
  const now = scene();
  if (!now) return new URLSearchParams();
  const options = chosen(now.ledger);
  const perPage = String(Math.min(Number(options.perPage), mostPerPage(now.game.id)));
  return new URLSearchParams({ ...options, perPage });
}

/** Why the press would refuse the open game's options; empty if it wouldn't. */
export function optionsFault() {
  const now = scene();
  return now ? faultIn(chosen(now.ledger)) : "";
}

export function startPrintOptions() {
  form().reset();
  standard = Object.fromEntries(fields().map((field) => [field.name, valueIn(field)]));
  form().addEventListener("submit", (event) => event.preventDefault());
  form().addEventListener("input", ({ target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    gameStore.update(scene()?.game.id ?? "", (ledger) =>
      withEdits(ledger, { ...read(ledger.printOptions), [field.name]: valueIn(field) }),
    );
  });
  showing(["imprimir"], draw);
  const saveSoon = debounced(save);
  showing("always", ({ game, ledger }) => ledger.printOptions && !trouble(game.id) && saveSoon());
}

/** @param {Scene} now */
function draw({ game, ledger }) {
  const [query, most] = [printQuery(), mostPerPage(game.id)];
  for (const field of fields()) {
    const value = query.get(field.name) ?? "";
    if (field.type === "checkbox") field.checked = value === "1";
    else if (field.value !== value) field.value = value;
  }
  const counts = [...byId("per-page", HTMLSelectElement).options];
  for (const option of counts) option.disabled = Number(option.value) > most;
  const limit = `Con estas frases ${most === 1 ? "cabe uno" : `caben ${most}`} por hoja como mucho: con más, no se leerían.`;
  setText(byId("per-page-limit"), counts.some(({ disabled }) => disabled) ? limit : "");
  setText(byId("options-error"), optionsFault());
  if (!optionsFault()) showSpecimen(game, new URLSearchParams(chosen(ledger)));
}

/** Sends this device's edits over what the server has now. After a failure they stay, for the next change. */
async function save() {
  const id = scene()?.game.id ?? "";
  await sync(id);
  const ledger = gameStore.get(id);
  if (!ledger?.printOptions || faultIn(chosen(ledger))) return;
  const printOptions = String(new URLSearchParams(differing(chosen(ledger), standard)));
  try {
    await askServer(id, "PATCH", "", { printOptions });
  } catch (error) {
    if (error instanceof ApiError) return;
    throw error;
  }
  gameStore.update(id, (now) => withEdits(now, differing(read(now.printOptions), kept(now))));
}

/** @param {Options} options */
function faultIn(options) {
  for (const { name, labels, dataset } of fields()) {
    const typed = length(clean(options[name]));
    if (options[name] !== standard[name] && typed > Number(dataset.most))
      return `«${labels?.[0].textContent}» admite ${dataset.most} caracteres como mucho y tiene ${typed}.`;
  }
  return "";
}

/** @type {(ledger: Ledger) => Options} */
const kept = ({ known }) => ({ ...standard, ...read(known.printOptions) });

/** @type {(ledger: Ledger) => Options} */
const chosen = (ledger) => ({ ...kept(ledger), ...read(ledger.printOptions) });

/** @type {(ledger: Ledger, edits: Options) => Ledger} */
const withEdits = (ledger, edits) => ({ ...ledger, printOptions: String(new URLSearchParams(edits)) });

/** @type {(options: Options, others: Options) => Options} */
const differing = (options, others) =>
  Object.fromEntries(Object.entries(options).filter(([name, value]) => value !== others[name]));

/** @param {string} [query] */
const read = (query) => Object.fromEntries(new URLSearchParams(query));

/** @param {HTMLInputElement} field */
const valueIn = ({ type, checked, value }) => (type === "checkbox" ? String(Number(checked)) : value);
