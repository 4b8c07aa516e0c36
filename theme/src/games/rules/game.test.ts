import { expect, test } from "vitest";
import { type GameReply, wholeGame } from "./game";
import { calling, checking, FIRST, gameAfter, NEW_GAME, step } from "./sample-game";

const KNOWN = gameAfter(calling([], [1, 2]), checking(FIRST), step({ kind: "round", from: [1, 2] }));
const REPLY: GameReply = { ...NEW_GAME, round: 2, calls: [7], fromRound: 2 };

test("a reply for the current round is joined to the rounds that are known", () => {
  expect(wholeGame(KNOWN, REPLY)).toMatchObject({ pastRounds: [[1, 2]], calls: [7], wins: KNOWN.wins });
});

test("it isn't joined to rounds that have changed, or that are missing", () => {
  expect(wholeGame(KNOWN, { ...REPLY, pastEdits: 1 })).toBeNull();
  expect(wholeGame({ ...KNOWN, pastRounds: [] }, REPLY)).toBeNull();
});
