// The form for a new game. What is typed in it is kept until the game exists.

import { request } from "../../core/api.js";
import * as storage from "../../core/storage.js";
import { NAMES } from "../../rules/prizes.js";
import { SHAPES } from "../../rules/shapes.js";
import { byId, setText } from "../../ui/dom.js";
import { onSubmit } from "../../ui/form.js";
import { chosenPrizes, input, invalid, wholeNumber } from "../forms.js";
import * as gameStore from "../state/game-store.js";
import { listEditor } from "./list-editor.js";
import { shapeChoice } from "./shape-choice.js";

/** @import {Prize} from "../../rules/prizes.js" */
/** @import {ShapeName} from "../../rules/shapes.js" */

/**
 * @typedef {object} Draft
 * @property {string} [title]
 * @property {string} [situations]
 * @property {string} [source] "site" or "own".
 * @property {string} [room]
 * @property {Prize[]} [prizes]
 * @property {ShapeName} [shape] Only once the organiser has picked one.
 */

const DRAFT = "gameDraft";
const MAX_CARDS = 10_000;

/** @type {(draft: Draft) => void} */
let fill = () => {};

/** @param {Draft} draft */
export function proposeGame(draft) {
  storage.write(DRAFT, JSON.stringify(draft));
  fill(draft);
  location.hash = "partidas";
  addEventListener("hashchange", () => requestAnimationFrame(() => input("new-title").focus()), {
    once: true,
  });
}

export function startNewGame() {
  const form = byId("new-game", HTMLFormElement);
  const drawShapes = shapeChoice(byId("shapes"));
  const radios = (/** @type {string} */ name) => /** @type {RadioNodeList} */ (form.elements.namedItem(name));
  const [source, shape, title, room] = [radios("source"), radios("shape"), input("new-title"), input("room")];
  const editor = listEditor("pasted", question, draw);
  /** @type {ShapeName | undefined} */
  let picked;

  const list = () => (source.value === "own" ? editor.box.value : undefined);
  const people = () => Math.min(wholeNumber(room.value) || 0, MAX_CARDS);

  function question() {
    return (list() ?? title.value).trim() === "" ? null : { title: title.value, situations: list() };
  }

  function draw() {
    const { situations, problem, shapes } = editor.preview();
    const ownLength = problem ? 0 : situations.length;
    const squares = list() === undefined ? Number(form.dataset.situations) : ownLength;
    const prizes = chosenPrizes(form);
    byId("own-list").hidden = list() === undefined;
    drawShapes(
      { squares, bears: squares === situations.length ? shapes : {}, people: people(), prizes },
      picked,
    );
    const names = new Intl.ListFormat("es").format(prizes.map((prize) => NAMES[prize].toLowerCase()));
    setText(byId("prizes-chosen"), names || "ninguno");
  }

  /** @param {Event} event */
  function keep({ target }) {
    if (target instanceof HTMLInputElement && target.name === "shape")
      picked = /** @type {ShapeName} */ (target.value);
    /** @type {Draft} */
    const draft = {
      title: title.value,
      situations: editor.box.value,
      source: source.value,
      room: room.value,
      prizes: chosenPrizes(form),
      shape: picked,
    };
    storage.write(DRAFT, JSON.stringify(draft));
    setText(byId("new-game-error"), "");
    draw();
  }

  async function create() {
    if (!title.value.trim()) {
      title.focus();
      throw invalid("Ponle un título a la partida.");
    }
    if (list()?.trim() === "") throw invalid("Pega tu lista, o elige las situaciones del catálogo.");
    if (list()) await editor.approve();
    const body = { title: title.value, situations: list(), prizes: chosenPrizes(form), shape: shape.value };
    const { secret, notes: _, ...game } = await request("POST", "/api/games", { body });
    gameStore.add(game, secret);
    gameStore.update(game.id, (ledger) => ({ ...ledger, room: people() || undefined }));
    storage.write(DRAFT, null);
    fill({});
    location.hash = `game=${game.id}`;
  }

  fill = (draft) => {
    form.reset();
    title.value = draft.title ?? "";
    editor.box.value = draft.situations ?? "";
    source.value = draft.source ?? (draft.situations ? "own" : "site");
    room.value = draft.room ?? room.value;
    for (const box of form.querySelectorAll("input"))
      if (box.name === "prizes" && draft.prizes)
        box.checked = draft.prizes.some((prize) => prize === box.value);
    picked = draft.shape && SHAPES[draft.shape]?.name;
    editor.restart();
  };

  form.addEventListener("input", keep);
  // A tap on the card that is checked already fires no input, yet it is a choice.
  byId("shapes").addEventListener(
    "click",
    (event) => event.target instanceof HTMLInputElement && keep(event),
  );
  onSubmit(form, create);
  fill(/** @type {Draft | null} */ (storage.readJson(DRAFT)) ?? {});
}
