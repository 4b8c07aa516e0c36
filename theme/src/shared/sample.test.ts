import { expect, test } from "vitest";
import { sample } from "./sample";

test("an item is never picked twice, and the list is left as it was", () => {
  const items = ["a", "b", "c"];
  expect(sample(items, 3, () => 0)).toEqual(["a", "b", "c"]);
  expect(sample(items, 2, () => 0.99)).toEqual(["c", "b"]);
  expect(items).toEqual(["a", "b", "c"]);
});
