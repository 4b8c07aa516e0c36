import { expect, test } from "vitest";
import { SHAPES } from "../../shared/shapes";
import { namedFigures, nameOf } from "./figures";

test.each([
  ["4x4", "Esquinas", "x..x .... .... x..x"],
  ["4x4", "Aspa", "x..x .xx. .xx. x..x"],
  ["4x4", "Cruz", ".xx. xxxx xxxx .xx."],
  ["5x5", "Aspa", "x...x .x.x. ..x.. .x.x. x...x"],
  ["5x5", "Cruz", "..x.. ..x.. xxxxx ..x.. ..x.."],
  ["5x5", "Marco", "xxxxx x...x x...x x...x xxxxx"],
] as const)("on %s, «%s» is %s", (shape, name, picture) => {
  const cells = [...picture.replaceAll(" ", "")].flatMap((mark, cell) => (mark === "x" ? cell : []));
  expect(namedFigures(SHAPES[shape])).toContainEqual({ name, cells });
});

test("the free centre doesn't change a figure's name", () => {
  expect(nameOf(SHAPES["5x5"], [0, 4, 12, 20, 24])).toBe("Esquinas");
  expect(nameOf(SHAPES["5x5"], [0, 4, 20])).toBeUndefined();
});
