// The screens that fill the projector while no ball is on it. Names and serials may show, and never a label.

import { site } from "../../core/site.js";
import { doorOf, guestPath, hasPhones } from "../../rules/phones.js";
import { contest, prizeInPlay } from "../../rules/podium.js";
import { NAMES, PRIZES } from "../../rules/prizes.js";
import { counted } from "../../rules/text.js";
import { atStake, listed, lower, stakeOf } from "../../rules/wording.js";
import { el, setText } from "../../ui/dom.js";
import { qrImage } from "../../ui/qr.js";
import { cardView, linesMade } from "../checking/card-view.js";
import { roulette } from "../checking/lots.js";

/** @import {Game} from "../../rules/game.js" */
/** @import {Contest, Win} from "../../rules/podium.js" */
/** @import {Prize} from "../../rules/prizes.js" */

const CARDS_SHOWN = 4;
const PRIZES_SHOWN = 6;
const BLOTS = 36;
const ARRIVALS_DRAWN = 96;

/** @type {Record<Prize, string>} As a bingo hall's caller says it. */
const CONFIRMED = {
  line: "La línea es correcta",
  twoLines: "Las dos líneas son correctas",
  bingo: "El bingo es correcto",
};

/**
 * People's words, if there are any. `--longest` lets large type shrink rather than break a surname.
 * @param {string} style
 * @param {string | null | undefined} text
 */
function words(style, text) {
  if (!text) return "";
  const element = el("p", { class: style, dir: "auto" }, text);
  element.style.setProperty("--longest", String(Math.max(...text.split(/[ -]/).map((word) => word.length))));
  return element;
}

/** @type {(...parts: (Node | string)[]) => HTMLElement} Its type shrinks until it fits. */
const fitted = (...parts) => el("div", { class: "fitted" }, el("div", {}, ...parts));

/** @param {Win} win */
const who = ({ player, serial }) => player ?? `Cartón ${serial}`;

/** @param {Game} game */
export const invitation = (game) => [
  qrImage(site.url + guestPath(game), "QR de la página del público"),
  el("p", {}, hasPhones(game) ? "Juega con tu móvil" : "Síguelo en tu móvil"),
];

/**
 * The room fills on the waiting screen, a blot for each phone. The rest of the scene stays as it is.
 * @param {HTMLElement} scene
 * @param {Game} game
 * @param {number} count
 */
export function drawArrivals(scene, game, count) {
  const [words, blots] = scene.querySelector(".arrivals")?.children ?? [];
  if (!blots) return;
  const door = { off: "", open: "", full: ": completo", closed: ": puerta cerrada" }[doorOf(game)];
  setText(words, counted(count, "móvil", "móviles") + door);
  const drawn = Math.min(count, ARRIVALS_DRAWN);
  while (blots.childElementCount < drawn) blots.append(el("i"));
  while (blots.childElementCount > drawn) blots.lastElementChild?.remove();
}

/** @param {Game} game */
export function waiting(game) {
  const tickets = game.prizes.map((prize) =>
    el("li", { class: "ticket" }, el("b", {}, NAMES[prize]), words("stake", game.prizeNames[prize])),
  );
  const arrivals = hasPhones(game) ? el("p", { class: "arrivals" }, el("b"), el("span")) : "";
  return [
    fitted(
      words(
        "overline",
        game.round > 1 ? `Ronda ${game.round}: valen los mismos cartones` : "Enseguida empezamos",
      ),
      words("headline", game.title),
      el("ul", { class: "tickets" }, ...tickets),
      words("aside", "Preparen sus cartones. Cuando tengan premio, griten."),
    ),
    el("div", { class: "projector-invitation" }, ...invitation(game), arrivals),
  ];
}

/** @param {Contest} race */
export function lots({ prize, award, wins }) {
  const among = award?.among ?? [];
  const names = among.map((serial) => {
    const player = wins.find((win) => win.serial === serial)?.player;
    return player ? `${serial}\u00a0(${player})` : serial;
  });
  return [
    fitted(
      words("overline", `Empate a ${lower(prize)}`),
      words("headline", "Decide la suerte"),
      words("stake", award?.name),
      words("aside", `Entran los cartones ${listed(names, 12)}.`),
    ),
    roulette(among, award?.serials[0] ?? 0),
  ];
}

/**
 * @param {Game} game
 * @param {Contest} race
 */
export function celebration(game, race) {
  const { prize, award, winners, claims } = race;
  const [first, isShared, next] = [winners[0], winners.length > 1, prizeInPlay(game)];
  /** @param {Win} win */
  const cellsOf = (win) => claims.find(({ serial }) => serial === win.serial)?.cells ?? [];
  const lines = isShared ? "" : linesMade(game, cellsOf(first), prize);
  const stake = stakeOf(game, race);
  const outcome = award ? (isShared ? "Se reparten" : "Se lleva") : "En juego";
  const cards = winners
    .slice(0, CARDS_SHOWN)
    .map((win) =>
      el(
        "figure",
        {},
        el("figcaption", {}, `Cartón ${win.serial}`),
        cardView(game, cellsOf(win), prize, { phrases: !isShared }),
      ),
    );
  return [
    fitted(
      words("overline", isShared && !award ? "Hay empate" : award?.among ? "Por sorteo" : CONFIRMED[prize]),
      el("p", { class: "stamp", "data-prize": prize }, `¡${NAMES[prize]}!`),
      words(
        "headline",
        listed(winners.map((win, index) => (index && !win.player ? who(win).toLowerCase() : who(win)))),
      ),
      words("aside", `${lines ? `Con ${lines}, en` : "En"} la ${first.call}.ª\u00a0bola`),
      stake || award
        ? el(
            "div",
            { class: "ticket" },
            el("b", {}, stake ? outcome : "Premio entregado"),
            words("stake", stake),
          )
        : "",
      words("aside", award && next && `Continuamos para ${atStake(game, next)}`),
    ),
    el("div", { class: "winning-cards", "data-count": String(cards.length) }, ...cards),
    confetti(),
  ];
}

/** @param {Game} game */
export function winners(game) {
  const rounds = [...new Set(game.wins.map(({ round }) => round))].slice(-PRIZES_SHOWN);
  const races = rounds
    .flatMap((round) => PRIZES.map((prize) => contest(game, round, prize)))
    .filter((race) => race.winners.length)
    .slice(-PRIZES_SHOWN);
  const tickets = races.map((race) =>
    el(
      "li",
      { class: "ticket" },
      el("b", {}, game.round > 1 ? `Ronda ${race.round} · ${NAMES[race.prize]}` : NAMES[race.prize]),
      words("holder", listed(race.winners.map(who), 4)),
      words("stake", stakeOf(game, race)),
    ),
  );
  return [
    fitted(
      words("overline", game.title),
      words("headline", "Cuadro de honor"),
      tickets.length ? el("ul", { class: "tickets" }, ...tickets) : "",
      words(
        "aside",
        tickets.length ? "A los demás, gracias por su paciencia." : "Todavía no ha ganado nadie.",
      ),
    ),
  ];
}

/** Dauber's blots, at strides that spread them evenly and never line them up. */
function confetti() {
  const blots = Array.from({ length: BLOTS }, (_, index) => {
    const blot = el("i");
    blot.style.setProperty("--across", String((index * 0.7549) % 1));
    blot.style.setProperty("--chance", String((index * 0.5698) % 1));
    return blot;
  });
  return el("div", { class: "confetti", "aria-hidden": "true" }, ...blots);
}
