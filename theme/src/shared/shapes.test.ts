import { expect, test } from "vitest";
import { goal } from "./prizes";
import { ALL_SHAPES, CLASSIC, membersOf, SHAPES, shapeOf } from "./shapes";

test("the classic card's lines are its rows, and a square card's are its columns and diagonals too", () => {
  expect(CLASSIC.lines.map(membersOf)).toEqual([
    [0, 1, 2, 3],
    [4, 5, 6, 7],
    [8, 9, 10, 11],
  ]);
  expect(SHAPES["4x4"].lines.slice(7).map(membersOf)).toEqual([
    [3, 7, 11, 15],
    [0, 5, 10, 15],
    [3, 6, 9, 12],
  ]);
});

test("a card's number of cells tells its shape", () => {
  for (const shape of ALL_SHAPES) expect(shapeOf(Array(shape.cells))).toBe(shape);
  expect(() => shapeOf([])).toThrow(RangeError);
});

test("two lines are any two, and a bingo is the whole card", () => {
  expect(goal(CLASSIC, "twoLines", null)).toEqual({ needs: 2, sets: CLASSIC.lines });
  expect(goal(CLASSIC, "bingo", null)).toEqual({ needs: 1, sets: [0xfff] });
});
