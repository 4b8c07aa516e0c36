// A game's results as CSV, for a spreadsheet set up for Spain: a byte-order mark, and semicolons.

import { roundsOf } from "./ledger.js";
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
];
const STARTS_A_FORMULA = /^[=+\-@＝＋－＠\t\r\n]/;

/** @param {import("./ledger.js").Game} game */
export function resultsCsv(game) {
  const rows = game.wins.map(({ round, prize, place, serial, call }) => {
    const { number, text } = game.situations[roundsOf(game)[round - 1][call - 1] - 1];
    return [game.title, round, NAMES[prize], place, serial, call, number, text];
  });
  return `\ufeff${[HEADINGS, ...rows].map((row) => `${row.map(field).join(";")}\r\n`).join("")}`;
}

/** @param {string | number} value */
const field = (value) => `"${String(value).replace(STARTS_A_FORMULA, "'$&").replaceAll('"', '""')}"`;
