import { expect, test } from "vitest";
import { ALL_SHAPES, SHAPES, sizeOf } from "../../shared/shapes";
import { forecast, recommended, ties, typicalCard } from "./forecast";

test("a typical card holds as many situations as its shape deals", () => {
  for (const shape of ALL_SHAPES) expect(sizeOf(typicalCard(shape))).toBe(shape.situations);
});

test("one card never ties, and one that holds the whole list needs every ball", () => {
  const { bingo, line } = forecast(SHAPES["4x4"], 16, 1);
  expect(bingo.call).toBe(16);
  expect(line.tied).toBeCloseTo(0);
});

test("a bigger room is recommended a bigger card", () => {
  const best = (people: number) => recommended({ squares: 40, bears: {}, people })?.name;
  expect([0, 20, 150].map(best)).toEqual([undefined, "3x4", "4x4"]);
});

test("no card is recommended that the list is too short for, or can't give to everybody", () => {
  expect(recommended({ squares: 19, bears: {}, people: 150 })?.name).toBe("3x4");
  expect(recommended({ squares: 12, bears: { "3x4": 160 }, people: 400 })).toBeUndefined();
});

test.each([
  [0.01, "casi sin empates"],
  [0.25, "empate 1 de cada 4 veces"],
  [0.7, "lo normal es que haya empate"],
])("a %f chance of a tie reads «%s»", (share, words) => expect(ties(share)).toBe(words));
