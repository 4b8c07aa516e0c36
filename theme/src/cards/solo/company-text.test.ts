import { expect, test } from "vitest";
import { CAUSED, SUFFERED } from "../rules/card";
import { companyText, playingText } from "./company-text";

test.each([
  [616, SUFFERED, "Le ha pasado al 62\u00a0% de quienes la llevan."],
  [1000, SUFFERED, "Le ha pasado al 100\u00a0% de quienes la llevan."],
  [999, SUFFERED, "Le ha pasado a más del 99\u00a0% de quienes la llevan."],
  [1, SUFFERED, "Le ha pasado a menos del 1\u00a0% de quienes la llevan."],
  [0, SUFFERED, "En el último recuento no la sufría nadie."],
  [120, CAUSED, "La confiesa el 12\u00a0% de quienes la llevan."],
  [1, CAUSED, "La confiesa menos del 1\u00a0% de quienes la llevan."],
  [0, CAUSED, "En el último recuento nadie la confesaba."],
] as const)("%i in 1000 with mark %i, whatever the rest did", (same, mark, text) => {
  const [suffered, caused] = mark === SUFFERED ? [same, 1000 - same] : [1000 - same, same];
  expect(companyText({ dealt: 1000, suffered, caused }, mark)).toBe(text);
});

test.each([
  [1, "Hay 1 cartón en juego."],
  [1234, "Hay 1234 cartones en juego."],
  [12345, "Hay 12.345 cartones en juego."],
])("%i cards are counted in Spanish", (cards, text) => {
  expect(playingText(cards)).toBe(text);
});
