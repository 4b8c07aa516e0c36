// A game's results as CSV, for a spreadsheet set up for Spain: a byte-order mark, and semicolons.

import { NAMES } from "../../shared/prizes";
import { paperIn } from "./cards-in-play";
import { callsIn, type Game, squaresOf } from "./game";

const FIRST_HEADINGS = ["Partida", "Ronda", "Premio", "Puesto", "Cartón", "Bolas cantadas", "Último número"];
const LAST_HEADINGS = ["Nombre", "Entregado", "Se lleva", "Cartones de papel en juego"];
const STARTS_A_FORMULA = /^[=+\-@＝＋－＠\t\r\n]/;

export function resultsCsv(game: Game): string {
  const squareOf = squaresOf(game);
  /** A ball of the 90 is only its number, which has a column already. */
  const phraseColumn = (text: string) => (game.shape === "3x9" ? [] : [text]);
  const rows = game.wins.map(({ round, prize, place, serial, call, player }) => {
    const { face, phrase } = squareOf(callsIn(game, round)[call - 1]);
    const award = game.awards.find((each) => each.round === round && each.prize === prize);
    const handed = award?.serials.includes(serial)
      ? [award.among ? "Por sorteo" : "Sí", award.name ?? ""]
      : ["No", ""];
    const won = [round, NAMES[prize], place, serial, call, face, ...phraseColumn(phrase || face)];
    return [game.title, ...won, player ?? "", ...handed, paperIn(game, round) ?? ""];
  });
  const headings = [
    ...FIRST_HEADINGS,
    ...phraseColumn(game.isOwn ? "Casilla" : "Situación"),
    ...LAST_HEADINGS,
  ];
  return `\ufeff${[headings, ...rows].map((row) => `${row.map(field).join(";")}\r\n`).join("")}`;
}

/** An apostrophe keeps a spreadsheet from running people's text as a formula. */
const field = (value: string | number) =>
  `"${String(value).replace(STARTS_A_FORMULA, "'$&").replaceAll('"', '""')}"`;
