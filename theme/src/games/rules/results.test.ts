import { expect, test } from "vitest";
import type { Game } from "./game";
import { resultsCsv } from "./results";
import { NEW_GAME } from "./sample-game";

const WON: Game = {
  ...NEW_GAME,
  calls: [4, 9],
  wins: [{ round: 1, prize: "line", serial: 7, player: "Maruja", call: 2, place: 1 }],
};

/** The headings and the first row, from the last number to the name. */
const middleOf = (game: Game) =>
  resultsCsv(game)
    .replaceAll('"', "")
    .split("\r\n", 2)
    .map((row) => row.split(";").slice(6, -3));

test("a list's results give the last ball's phrase", () => {
  expect(middleOf(WON)).toEqual([
    ["Último número", "Situación", "Nombre"],
    ["9", "Avería 9", "Maruja"],
  ]);
});

test("a 90-ball game's results give the last number once", () => {
  expect(middleOf({ ...WON, shape: "3x9", isOwn: true })).toEqual([
    ["Último número", "Nombre"],
    ["9", "Maruja"],
  ]);
});
