import { expect, test } from "vitest";
import { bestGrid } from "./board-grid";

const faces = (count: number) => Array.from({ length: count }, (_, index) => String(index + 1));

test("ninety balls go in rows of ten", () => {
  expect(bestGrid(faces(90), 1000, 800).columns).toBe(10);
});

test.each([12, 40, 200])("the rows of %i figures fit the board's height", (count) => {
  const { columns, fontSize } = bestGrid(faces(count), 960, 290);
  expect(Math.ceil(count / columns) * fontSize).toBeLessThan(290);
  expect(fontSize).toBeGreaterThan(18);
});
