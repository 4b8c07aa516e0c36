// A guest's true shout, at the foot of the desk and ready to hand over. It is where their name is first seen.

import { isUnvetted } from "../../rules/phones.js";
import { contest } from "../../rules/podium.js";
import { NAMES } from "../../rules/prizes.js";
import { button, byId, drawIfChanged, el } from "../../ui/dom.js";
import { diplomaButton } from "../checking/diploma.js";
import { handoverButtons, vetNames } from "../checking/handover.js";
import { winIn } from "../checking/verdict-panel.js";
import * as gameStore from "../state/game-store.js";
import { showing } from "../state/open-game.js";
import { blankName } from "./guest-list.js";

/** @import {Game} from "../../rules/game.js" */
/** @import {Contest, Win} from "../../rules/podium.js" */

/** @type {Set<string>} */
const dismissed = new Set();

/** @type {(game: Game, race: Contest) => string} Another shout brings a dismissed one back. */
const keyOf = ({ id }, { round, prize, wins }) =>
  [id, round, prize, ...wins.map(({ serial }) => serial)].join();

export function startShouts() {
  showing("always", ({ game, tickets, tab }) => {
    /** @param {Contest} race */
    const needsAttention = (race) =>
      race.award
        ? race.winners.some((win) => tickets.has(win.serial) && isUnfinished(game, win))
        : race.wins.some(({ serial }) => tickets.has(serial));
    const races = (["cantar", "comprobar", "imprimir"].includes(tab) ? game.prizes : [])
      .map((prize) => contest(game, game.round, prize))
      .filter(
        (race) => needsAttention(race) && !isInTheVerdict(game, race) && !dismissed.has(keyOf(game, race)),
      );
    const race = races.at(-1);
    const names = race?.winners.map(({ serial }) => tickets.get(serial)?.name);
    drawIfChanged(byId("shouts"), [game.id, race, names], () => (race ? view(game, race, tickets) : []));
  });
}

/**
 * A card that was checked here has its buttons in the verdict, unless there is another name to be seen.
 * @param {Game} game
 * @param {Contest} race
 */
function isInTheVerdict(game, { round, prize, winners }) {
  const checked = winIn(game);
  const others = winners.filter(({ serial }) => serial !== checked?.serial);
  return (
    checked?.prize === prize &&
    others.length < winners.length &&
    !others.some(({ serial }) => isUnvetted(game, round, serial))
  );
}

/** @type {(game: Game, win: Win) => boolean} */
const isUnfinished = (game, { round, prize, serial }) =>
  isUnvetted(game, round, serial) ||
  (prize === "bingo" && !game.diplomas.some((each) => each.round === round && each.serial === serial));

/**
 * @param {Game} game
 * @param {Contest} race
 * @param {import("../state/open-game.js").Scene["tickets"]} tickets
 */
function view(game, race, tickets) {
  const { round, prize, award, winners } = race;
  const close = () => {
    dismissed.add(keyOf(game, race));
    gameStore.changed();
  };
  const rows = winners.map(({ serial, player, call }) => {
    const typed = tickets.get(serial)?.name;
    const facts = `Cartón ${serial}, ${tickets.has(serial) ? "de móvil" : "de papel"}, en la ${call}.ª bola`;
    return el(
      "li",
      { class: "entry" },
      el("div", {}, player ? el("b", {}, el("bdi", {}, player)) : "", el("div", { class: "hint" }, facts)),
      isUnvetted(game, round, serial)
        ? button("Proyectar nombre", () => vetNames(game, round, [serial]), "link")
        : "",
      typed ? button("Borrar nombre", () => blankName(game.id, serial, typed), "link") : "",
      award && prize === "bingo" ? diplomaButton(round, serial, "button primary") : "",
    );
  });
  const dismissal = button("×", close, "close");
  dismissal.setAttribute("aria-label", "Cerrar el aviso");
  const title = award ? `${NAMES[prize]}: premio entregado` : `¡${NAMES[prize]}! desde un móvil`;
  return [
    el("div", { class: "shouts-head" }, el("h2", {}, title), dismissal),
    el("ul", { class: "ledger" }, ...rows),
    el("div", { class: "actions" }, ...handoverButtons(game, race)),
  ];
}
