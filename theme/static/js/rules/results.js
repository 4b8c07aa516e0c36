// A game's results as CSV, for a spreadsheet set up for Spain: a byte-order mark, and semicolons.

import { callsIn, squaresOf } from "./game.js";
import { contest } from "./podium.js";
import { NAMES } from "./prizes.js";

const HEADINGS = [
  "Partida",
  "Ronda",
  "Premio",
  "Puesto",
  "Cartón",
  "Bolas cantadas",
  "Último número",
  "Situación",
  "Nombre",
  "Entregado",
  "Se lleva",
];
const STARTS_A_FORMULA = /^[=+\-@＝＋－＠\t\r\n]/;

/** @param {import("./game.js").Game} game */
export function resultsCsv(game) {
  const squareOf = squaresOf(game);
  const rows = game.wins.map(({ round, prize, place, serial, call, player }) => {
    const { face, phrase } = squareOf(callsIn(game, round)[call - 1]);
    const { award } = contest(game, round, prize);
    const handed = award?.serials.includes(serial)
      ? [award.among ? "Por sorteo" : "Sí", award.name ?? ""]
      : ["No", ""];
    return [
      game.title,
      round,
      NAMES[prize],
      place,
      serial,
      call,
      face,
      phrase || face,
      player ?? "",
      ...handed,
    ];
  });
  return `\ufeff${[HEADINGS, ...rows].map((row) => `${row.map(field).join(";")}\r\n`).join("")}`;
}

/** @param {string | number} value */
const field = (value) => `"${String(value).replace(STARTS_A_FORMULA, "'$&").replaceAll('"', '""')}"`;
