import { expect, test } from "vitest";
import { conflictIn, requestFor, stakes } from "./catch-up";
import { calling, checking, FIRST, NEW_GAME, step } from "./sample-game";

const serverWith = (calls: number[]) => ({ ...NEW_GAME, calls, revision: 3 });

test.each([
  { theirs: [1], outcome: "PUT" },
  { theirs: [1, 2], outcome: "PUT" },
  { theirs: [1, 2, 3, 4], outcome: "done" },
  { theirs: [1, 9], outcome: "conflict" },
  { theirs: [], outcome: "conflict" },
])("adding 2 and 3 when the server has $theirs: $outcome", ({ theirs, outcome }) => {
  const request = requestFor(calling([1], [1, 2, 3]), serverWith(theirs));
  expect(Array.isArray(request) ? request[0] : request).toBe(outcome);
});

test("a ball whose reply was lost isn't sent again if another device may have undone it", () => {
  expect(requestFor({ ...calling([], [1]), sentOn: 1 }, serverWith([]))).toBe("conflict");
});

test("each choice in a conflict names the wins that it costs, and settles it", () => {
  const known = serverWith([9]);
  const conflict = conflictIn({ known, pending: [calling([], [1, 2]), checking(FIRST)] });
  if (!conflict) return expect.unreachable();
  expect(conflict).toMatchObject({ mine: [1, 2], theirs: [9] });
  expect(stakes(known, conflict)).toMatchObject({ keepMine: [], takeTheirs: [{ serial: 1 }] });
  for (const pending of [conflict.keepMine, conflict.takeTheirs])
    expect(conflictIn({ known, pending })).toBeNull();
});

test("going on with a round that was closed here drops what was played after it", () => {
  const pending = [step({ kind: "round", from: [] }), calling([], [5], 2)];
  expect(conflictIn({ known: serverWith([9]), pending })?.takeTheirs).toEqual([]);
});
