// The big button, what came of pressing it, and who has won.

import { squaresOf } from "../rules/game.js";
import { isPlaying, marksOf, prizesLeft } from "../rules/guest.js";
import { NAMES, needed } from "../rules/prizes.js";
import { listed, lower } from "../rules/wording.js";
import { button, byId, drawIfChanged, el, setText } from "../ui/dom.js";
import { onChange, update, visit } from "./store.js";
import { shout } from "./sync.js";

/** @import {Outcome, Visit} from "../rules/guest.js" */
/** @import {Prize} from "../rules/prizes.js" */

export function startShouting() {
  byId("shout").addEventListener("click", () => press(prizesLeft(visit())[0]));
  onChange((now) => {
    drawButtons(now);
    drawIfChanged(byId("outcome"), now.outcome, () => (now.outcome ? told(now, now.outcome) : []));
    drawPrizes(now);
  });
}

/** @param {Prize} prize */
async function press(prize) {
  const bar = byId("shouting");
  if (bar.hasAttribute("aria-busy")) return;
  bar.setAttribute("aria-busy", "true");
  update(() => ({ outcome: null }));
  await shout(prize).finally(() => bar.removeAttribute("aria-busy"));
}

/** @param {Visit} now */
function drawButtons(now) {
  const { ticket, won } = now;
  const [first, ...later] =
    isPlaying(now) && !won.some(({ prize }) => prize === "bingo") ? prizesLeft(now) : [];
  const big = byId("shout");
  big.hidden = !first;
  byId("round-over").hidden = Boolean(first) || !isPlaying(now);
  setText(
    byId("round-over"),
    won.some(({ prize }) => prize === "bingo")
      ? "Tu bingo consta en acta."
      : "Los premios de esta ronda ya están dados.",
  );
  drawIfChanged(byId("later-prizes"), later, () =>
    later.map((prize) => button(`Cantar ${lower(prize)}`, () => press(prize), "link")),
  );
  if (!(first && ticket)) return;
  setText(big, `¡${NAMES[first]}!`);
  big.classList.toggle("primary", !needed(ticket.cells, marksOf(now), first).length);
}

/**
 * @param {Visit} now
 * @param {Outcome} outcome
 */
function told({ game, ticket }, { prize, kind, lacking = [], message = "" }) {
  const faces = lacking.map((number) => `el ${game ? squaresOf(game)(number).face : number}`);
  const isPlural = prize === "twoLines";
  const correct = { line: "Línea correcta", twoLines: "Dos líneas correctas", bingo: "Bingo correcto" }[
    prize
  ];
  const [stamp, words] = {
    true: [correct, "Consta en acta. Que se te oiga también."],
    late: [correct, `Pero llega${isPlural ? "n" : ""} tarde: ese premio ya se ha entregado.`],
    false: ["No procede", `Para ${lower(prize)} te falta${faces.length > 1 ? "n" : ""} ${listed(faces, 4)}.`],
    removed: ["Sin efecto", "La organización ha quitado este premio. Habla con quien canta."],
    unanswered: [
      "Sin respuesta",
      `Vuelve a pulsar, o cántalo a viva voz y enseña tu número: ${ticket?.label}.`,
    ],
    refused: ["", message],
  }[kind];
  const ink = stamp === correct ? "stamp ink" : "stamp";
  return [...(stamp ? [el("b", { class: ink }, stamp)] : []), " ", el("span", {}, words)];
}

/** @param {Visit} now */
function drawPrizes({ game, live, ticket, won }) {
  if (!(game && live)) return;
  const rows = live.prizes.map((prize) => {
    const others = live.winners
      .filter((winner) => winner.prize === prize && winner.serial !== ticket?.serial)
      .map(({ serial, player }) =>
        player ? `\u2068${player}\u2069 (cartón ${serial})` : `el cartón ${serial}`,
      );
    const all = [...(won.some((win) => win.prize === prize) ? ["tú"] : []), ...others];
    const standing = live.awarded.includes(prize) ? "Entregado." : "En juego.";
    return [
      NAMES[prize],
      game.prizeNames[prize] ?? "",
      all.length ? `${standing} En acta: ${listed(all)}.` : standing,
    ];
  });
  drawIfChanged(byId("prizes"), rows, () =>
    rows.flatMap(([name, gift, standing]) => [
      el("dt", {}, name),
      el("dd", {}, ...(gift ? [el("div", {}, el("b", {}, el("bdi", {}, gift)))] : []), standing),
    ]),
  );
  setText(byId("sponsor"), game.sponsor ? `Patrocina: ${game.sponsor}` : "");
}
