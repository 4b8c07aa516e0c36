import { expect, test } from "vitest";
import { applied, withStep } from "./pending-steps";
import { withVettedNames } from "./phones";
import { calling, checking, FIRST, gameAfter, handing, SECOND, step } from "./sample-game";

const TIED = gameAfter(calling([], [2, 3, 1]), checking(FIRST), checking(SECOND));

test("unsent balls travel as one step, and an undone one never leaves", () => {
  const merged = withStep([calling([], [1])], calling([1], [1, 2]));
  expect(merged).toEqual([calling([], [1, 2])]);
  expect(withStep(merged, calling([1, 2], []))).toEqual([]);
});

test("a step that may have reached the server is left as it was sent", () => {
  const sent = { ...calling([], [1]), sentOn: 0 };
  expect(withStep([sent], calling([1], []))).toEqual([sent, calling([1], [])]);
});

test("an undo withdraws only the wins that needed the ball, and their award", () => {
  const game = applied(applied(TIED, handing([2])), calling([2, 3, 1], [2, 1]));
  expect(game.wins).toMatchObject([{ serial: 1, call: 2, place: 1 }]);
  expect(game.awards).toEqual([]);
});

test("an award keeps a holder that its user never saw, and drops one that they did", () => {
  const handed = applied(TIED, handing([2]));
  expect(applied(handed, handing([1])).awards[0].serials).toEqual([1, 2]);
  expect(applied(handed, handing([1], [2])).awards[0].serials).toEqual([1]);
});

test("a guest's name comes with her check, and reaches the projector once it is let through", () => {
  const { label, cells } = FIRST;
  const checked = gameAfter(
    calling([], [1, 2]),
    step({ kind: "check", prize: "line", label, cells, guestName: "Ana" }),
  );
  expect([checked.wins[0].player, withVettedNames(checked).wins[0].player]).toEqual(["Ana", null]);
  expect(withVettedNames(applied(checked, step({ kind: "name", label }))).wins[0].player).toBe("Ana");
});
