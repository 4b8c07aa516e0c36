import { expect, test, vi } from "vitest";
import { calling, checking, FIRST, gameAfter, step } from "../rules/sample-game";
import { desk, opened } from "./desk";
import { addBatch, heldCard } from "./held-cards";
import { addGame, queueStep, removeGame, savedGame } from "./saved-games";

const IN_ROUND_TWO = gameAfter(calling([], [1, 2]), checking(FIRST), step({ kind: "round", from: [1, 2] }));
const { id } = IN_ROUND_TWO;
const BALL = { kind: "calls" as const, from: [], to: [7], caller: "laptop" };

test("a game comes back whole, and as the same object until it changes", () => {
  addGame(IN_ROUND_TWO, "key");
  expect(savedGame(id)?.known).toEqual(IN_ROUND_TWO);
  expect(savedGame(id)).toBe(savedGame(id));
});

test("a ball shows on the desk at once, and rewrites no finished round", () => {
  addGame(IN_ROUND_TWO, "key");
  opened.value = { id, tab: "cantar" };
  const writes = vi.spyOn(localStorage, "setItem");
  queueStep(id, 2, BALL);
  expect(desk.value?.game).toMatchObject({ calls: [7], pastRounds: [[1, 2]] });
  expect(writes.mock.calls).toEqual([[`evbingo.game.${id}`, expect.not.stringContaining("cells")]]);
});

test("opening the private link again keeps what is unsent", () => {
  addGame(IN_ROUND_TWO, "key");
  queueStep(id, 2, BALL);
  addGame(IN_ROUND_TWO, "key");
  expect(savedGame(id)?.pending).toMatchObject([BALL]);
});

test("a ball that another tab writes over is called again, and only then", () => {
  addGame(IN_ROUND_TWO, "key");
  const key = `evbingo.game.${id}`;
  const otherTabSaves = (text: string | null) => {
    localStorage.setItem(key, JSON.stringify({ ...JSON.parse(text ?? ""), keySaved: true }));
    dispatchEvent(Object.assign(new Event("storage"), { key }));
  };
  queueStep(id, 2, BALL);
  const stale = localStorage.getItem(key);
  queueStep(id, 2, { ...BALL, from: [7], to: [7, 8] });
  otherTabSaves(stale);
  expect(savedGame(id)?.keySaved).toBe(true);
  expect(savedGame(id)?.pending.at(-1)).toMatchObject({ to: [7, 8] });

  // The next step may come before the event does.
  localStorage.setItem(key, stale ?? "");
  queueStep(id, 2, { kind: "round", from: [7, 8] });
  expect(savedGame(id)?.pending).toMatchObject([{ to: [7, 8] }, { kind: "round" }]);

  // This time it had seen the ball, and has sent it.
  otherTabSaves(JSON.stringify({ ...JSON.parse(localStorage.getItem(key) ?? ""), pending: [] }));
  expect(savedGame(id)?.pending).toEqual([]);
});

test("a removed game leaves nothing, even if a batch arrives afterwards", () => {
  const batch = { id: "batch", cards: [FIRST], htmlUrl: "", pdfUrl: "" };
  addGame(IN_ROUND_TWO, "key");
  addBatch(id, batch);
  expect(heldCard({ ...IN_ROUND_TWO, batches: ["batch"] }, 1)).toEqual(FIRST);
  removeGame(id);
  addBatch(id, batch);
  expect(Object.keys(localStorage)).toEqual([]);
});
