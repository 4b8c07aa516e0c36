// Two devices disagree on the calls. Both lists are shown, each with its cost, and nothing is sent until one is chosen.

import { conflictIn, stakes } from "../../rules/catch-up.js";
import { squaresOf } from "../../rules/game.js";
import { startsWith } from "../../rules/prizes.js";
import { counted } from "../../rules/text.js";
import { winsNamed } from "../../rules/wording.js";
import { button, byId, drawIfChanged, el } from "../../ui/dom.js";
import { announce } from "../../ui/toast.js";
import * as gameStore from "../state/game-store.js";
import { showing } from "../state/open-game.js";
import { sync } from "../state/sync.js";

/** @import {Conflict} from "../../rules/catch-up.js" */
/** @import {Ledger} from "../../rules/ledger.js" */

const TITLE = "Hay dos listas de bolas";

export function startConflict() {
  showing("always", ({ game, ledger }) => {
    const [conflict, panel] = [conflictIn(ledger), byId("clash")];
    if (conflict && panel.hidden) announce(TITLE);
    panel.hidden = !conflict;
    drawIfChanged(panel, conflict && ledger, () => (conflict ? view(game.id, ledger, conflict) : []));
  });
}

/**
 * @param {string} id
 * @param {Ledger} ledger
 * @param {Conflict} conflict
 */
function view(id, ledger, conflict) {
  const { mine, theirs } = conflict;
  const [story, keepWords, takeWords] = wording(ledger, conflict);
  const squareOf = squaresOf(ledger.known);

  /** @type {(name: string, calls: number[], other: number[], choice: "keepMine" | "takeTheirs", words: string) => Node} */
  const side = (name, calls, other, choice, words) => {
    const balls = calls.map((number, index) =>
      el(
        "li",
        {},
        el(startsWith(other, calls.slice(0, index + 1)) ? "span" : "mark", {}, squareOf(number).face),
      ),
    );
    const lost = stakes(conflict)[choice];
    const choose = () => {
      gameStore.update(id, (latest) => conflictIn(latest)?.[choice] ?? latest);
      sync(id);
    };
    return el(
      "div",
      {},
      el("h3", {}, `${name}: ${counted(calls.length, "bola", "bolas")}`),
      el("ol", { class: "call-strip" }, ...balls),
      words &&
        el(
          "p",
          { class: lost.length ? "error" : "hint" },
          lost.length
            ? `Así se pierde: ${winsNamed(lost, conflict.step.round)}.`
            : "Así no se pierde ningún premio.",
        ),
      words && button(words, choose),
    );
  };
  return [
    el("h2", { id: "clash-title" }, TITLE),
    el("p", {}, story),
    el(
      "div",
      { class: "two-columns" },
      side("Aquí", mine, theirs, "keepMine", keepWords),
      side("En el otro", theirs, mine, "takeTheirs", takeWords),
    ),
  ];
}

/**
 * What happened, and the words for keeping this device's version, if it has anything to keep, and for taking the other's.
 * @param {Ledger} ledger
 * @param {Conflict} conflict
 */
function wording({ known, pending }, { step: { kind, round, refusal } }) {
  const yielding = "Quedarme con las del otro";
  if (kind === "round") {
    const later = pending.some((step) => step.round > round)
      ? " Si sigue, se pierde lo que aquí se jugó después."
      : "";
    const story =
      refusal ??
      `Aquí se cerró la ronda ${round}, pero otro dispositivo siguió con ella. Si se cierra, conserva sus bolas.`;
    return [
      story + later,
      refusal ? "" : `Cerrarla y pasar a la ${round + 1}`,
      `Seguir con la ronda ${round}`,
    ];
  }
  if (refusal) return [`${refusal} Lo que se cambió aquí no vale.`, "", yielding];
  const closed = round < known.round ? ", que el otro ya ha cerrado" : "";
  return [
    `Este dispositivo y otro no coinciden en la ronda ${round}${closed}. Elige la lista que ha oído la sala.`,
    "Quedarme con las de aquí",
    yielding,
  ];
}
