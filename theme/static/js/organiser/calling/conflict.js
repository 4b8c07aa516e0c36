// Two devices disagree on the calls. Both lists are shown, and nothing changes until someone chooses.

import { clashIn, keepMine, takeTheirs } from "../../rules/catch-up.js";
import { sharedStart } from "../../rules/prizes.js";
import { counted } from "../../rules/text.js";
import { button, byId, el } from "../../ui/dom.js";
import { announce } from "../../ui/toast.js";
import { redraw } from "../forms.js";
import { record, showing } from "../state/open-game.js";

const TITLE = "Hay dos listas de bolas";

export function startConflict() {
  showing("always", ({ game, ledger }) => {
    const clash = clashIn(ledger);
    if (clash && byId("clash").hidden) announce(TITLE);
    byId("clash").hidden = !clash;
    redraw(byId("clash"), [game.id, clash], () => (clash ? view(game.id, clash) : []));
  });
}

/**
 * @param {string} id
 * @param {import("../../rules/catch-up.js").Clash} clash
 */
function view(id, { round, mine, theirs, obstacle }) {
  const shared = sharedStart(mine, theirs);
  /** @type {(name: string, calls: number[], choice: HTMLElement) => HTMLElement} */
  const side = (name, calls, choice) => {
    const balls = calls.map((number, index) =>
      el("li", {}, el(index < shared ? "span" : "mark", {}, String(number))),
    );
    const heading = el("h3", {}, `${name}: ${counted(calls.length, "bola", "bolas")}`);
    return el("div", {}, heading, el("ol", { class: "call-strip" }, ...balls), choice);
  };
  const advice = obstacle
    ? `${obstacle} Las de aquí pueden seguir como una ronda nueva.`
    : "Elige la que ha oído la sala. Los premios que dependan de la otra se retiran.";
  const keep = button(obstacle ? "Seguir con estas en otra ronda" : "Quedarme con las de aquí", () =>
    record(id, keepMine),
  );
  const yieldTo = button("Quedarme con las del otro", () => record(id, takeTheirs));
  return [
    el("h2", { id: "clash-title" }, TITLE),
    el("p", {}, `Este dispositivo y otro no coinciden en la ronda ${round}. ${advice}`),
    el("div", { class: "two-columns" }, side("Aquí", mine, keep), side("En el otro", theirs, yieldTo)),
  ];
}
