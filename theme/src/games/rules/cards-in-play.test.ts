import { expect, test } from "vitest";
import { type HandedOut, withNote } from "./cards-in-play";
import { requestFor } from "./catch-up";
import { difference, readRanges, union, writeRanges } from "./ranges";
import { setAside } from "./refused-wins";
import { calling, checking, FIRST, gameAfter, handing, NEW_GAME, SECOND, step } from "./sample-game";

const cards = (typed: string): HandedOut => (typed === "all" ? null : readRanges(typed));

test("ranges are joined and cut as sets of serials", () => {
  const sold = union(readRanges("200-260, 133, 1-100 y del 90 al 120, 121") ?? []);
  expect(writeRanges(sold)).toBe("1-121, 133, 200-260");
  expect(writeRanges(difference(sold, readRanges("1, 5-6, 120-210, 260") ?? []))).toBe("2-4, 7-119, 211-259");
});

test.each([
  ["nobody else has written", "1-50", "1-40", "1-50", "1-40"],
  ["two sellers start at once", "all", "1-120", "200-260", "1-120, 200-260"],
  ["two sellers note a new round", "1-260", "1-100", "200-250", "1-100, 200-250"],
  ["one adds a card to a list that the other has cut", "1-50", "1-50, 77", "1-20", "1-20, 77"],
  ["one cuts a list to which the other has added", "1-50", "1-20", "1-50, 77", "1-20, 77"],
  ["a card is added when all of them play", "1-50", "1-50, 77", "all", "all"],
  ["all of them are to play", "1-50", "all", "1-20", "all"],
])("%s, and a resend changes nothing", (_, seen, mine, theirs, expected) => {
  const note = { replaces: cards(seen), ranges: cards(mine) };
  expect(withNote(cards(theirs), note)).toEqual(cards(expected));
  expect(withNote(cards(expected), note)).toEqual(cards(expected));
});

test("a note is sent against the server's latest list, and the next round starts with it", () => {
  const note = step({ kind: "handOut", ranges: [[1, 1]], replaces: null, count: 1 });
  expect(requestFor(note, { ...NEW_GAME, handedOut: [[2, 2]] })).toEqual([
    "PATCH",
    "",
    { round: 1, handedOut: [[1, 2]], replaces: [[2, 2]], late: true },
  ]);
  expect(gameAfter(note, step({ kind: "round", from: [] }))).toMatchObject({
    round: 2,
    handedOut: [[1, 1]],
    pastPaperInPlay: [1],
  });
});

test("a refused win is set aside with its prize, and holds up neither the balls nor a rival", () => {
  const [own, rival, shared, ball] = [
    checking(FIRST),
    checking(SECOND),
    handing([1, 2]),
    calling([1], [1, 2]),
  ];
  const { refused, pending } = setAside([own, rival, shared, ball], 1, FIRST.serial);
  expect(refused.steps).toEqual([own, shared]);
  expect(pending).toEqual([rival, shared, ball]);
});
