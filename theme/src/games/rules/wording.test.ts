import { expect, test } from "vitest";
import { listed } from "./wording";

test.each([
  [[], ""],
  [[7], "7"],
  [[1, 2, 3], "1, 2 y 3"],
  [["Ana", "Isabel"], "Ana e Isabel"],
  [["Ana", "Íñigo"], "Ana e Íñigo"],
  [["Ana", "Hilario"], "Ana e Hilario"],
  [["Agua", "hielo"], "Agua y hielo"],
  [[1, 2, 3, 4, 5], "1, 2, 3 y 2 más"],
])("%j is listed as «%s»", (items, words) => {
  expect(listed(items, 4)).toBe(words);
});
