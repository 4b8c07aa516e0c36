// The games that this device remembers, and the form for a new one.

import { ApiError, explain, request } from "../../core/api.js";
import * as storage from "../../core/storage.js";
import { longDate } from "../../rules/calendar.js";
import { isBehind } from "../../rules/ledger.js";
import { counted } from "../../rules/text.js";
import { byId, el } from "../../ui/dom.js";
import { onSubmit } from "../../ui/form.js";
import * as gameStore from "../state/game-store.js";
import { chosenPrizes, debounced, input, spelt } from "../forms.js";

const DRAFT = "gameDraft";

const form = () => byId("new-game", HTMLFormElement);
const pasted = () => byId("pasted", HTMLTextAreaElement);
const source = () => /** @type {RadioNodeList} */ (form().elements.namedItem("source"));

const draft = () => ({
  title: input("new-title").value,
  situations: source().value === "own" ? pasted().value : undefined,
});

export function drawGameList() {
  const items = gameStore.all().map((ledger) => {
    const { known } = ledger;
    const facts = `${counted(known.printed, "cartón", "cartones")}. Se guarda hasta el ${longDate(known.expiresAt)}.`;
    const unsent = isBehind(ledger) ? " Tiene cambios sin enviar: ábrela con conexión." : "";
    const link = el("a", { href: `#game=${known.id}` }, el("bdi", {}, known.title));
    return el("li", {}, link, el("div", { class: "hint" }, facts + unsent));
  });
  byId("game-list").replaceChildren(...items);
  byId("my-games").hidden = !items.length;
}

export function startNewGame() {
  const saved = /** @type {Partial<ReturnType<typeof draft>> | null} */ (storage.readJson(DRAFT));
  input("new-title").value = saved?.title ?? "";
  pasted().value = saved?.situations ?? "";
  source().value = pasted().value ? "own" : "site";
  const reportSoon = debounced(report);
  form().addEventListener("input", () => {
    storage.write(DRAFT, JSON.stringify(draft()));
    showSource();
    reportSoon();
  });
  onSubmit(form(), create);
  showSource();
  if (saved) report();
}

function showSource() {
  byId("own-list").hidden = source().value !== "own";
}

/** Says what the list would become, while it can still be changed. */
async function report() {
  const asked = draft();
  const lines = asked.situations?.trim() === "" ? [] : await describe(asked);
  if (JSON.stringify(asked) === JSON.stringify(draft())) byId("list-report").replaceChildren(...lines);
}

/** @param {ReturnType<typeof draft>} body */
async function describe(body) {
  try {
    const { situations, notes, bears } = await request("POST", "/api/lists", { body });
    const summary = `${situations.length} situaciones: dan al menos para ${spelt(bears)} cartones distintos.`;
    const items = situations.map((/** @type {string} */ text) => el("li", {}, text));
    const list = el("details", {}, el("summary", {}, "Ver cómo queda la lista"), el("ol", {}, ...items));
    return [el("p", {}, summary), ...notes.map(notice), list];
  } catch (error) {
    return error instanceof ApiError && error.isTemporary ? [] : [notice(explain(error))];
  }
}

/** @param {string} text */
const notice = (text) => el("p", { class: "notice" }, text);

async function create() {
  byId("list-report").replaceChildren(); // A refusal would say the same again.
  const body = { ...draft(), prizes: chosenPrizes(form()) };
  const { secret, notes: _, ...game } = await request("POST", "/api/games", { body });
  gameStore.add(game, secret);
  storage.write(DRAFT, null);
  form().reset();
  showSource();
  location.hash = `game=${game.id}`;
}
