import { expect, test } from "vitest";
import { wholeNumber } from "./numbers";

test("a whole number may have its thousands' point or space", () => {
  expect([" 85 ", "1.000", "10 000"].map(wholeNumber)).toEqual([85, 1000, 10_000]);
});

test.each(["", "1.5", "1,000", "-3", "1e3", "veinte"])("«%s» is no whole number", (typed) => {
  expect(wholeNumber(typed)).toBeNaN();
});
