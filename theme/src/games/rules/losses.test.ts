import { expect, test } from "vitest";
import { losses, stillTrue } from "./losses";
import { applied } from "./pending-steps";
import { calling, checking, FIRST, gameAfter, handing, SECOND, step } from "./sample-game";

const HANDED = gameAfter(calling([], [2, 3, 1]), checking(FIRST), checking(SECOND), handing([1]));

test("a game that is read again has lost nothing", () => {
  expect(losses(HANDED, structuredClone(HANDED))).toEqual([]);
});

test("a win that is lost in a finished round is named with its round", () => {
  const later = applied(HANDED, step({ kind: "round", from: HANDED.calls }));
  const [notice] = losses(later, applied(later, step({ kind: "remove", prize: "line", serial: 2 })));
  expect(notice.text).toContain("Ya no consta: línea del cartón 2 (ronda 1).");
});

test("a notice of who holds a prize lasts until the prize is reopened", () => {
  const shared = applied(HANDED, handing([2]));
  const notices = losses(HANDED, shared);
  expect(stillTrue(notices, shared)).toMatchObject([{ text: expect.stringContaining("cartones 1 y 2") }]);
  expect(stillTrue(notices, applied(shared, handing([], [1, 2])))).toEqual([]);
});
