import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Award, Prize } from "../rules/game";
import { NEW_GAME } from "../rules/sample-game";
import { sceneTracker } from "./current-scene";
import type { ScreenGame } from "./view";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const calling: ScreenGame = { ...NEW_GAME, calls: [4, 9], calledAt: "2027-01-01T20:00:00Z" };

function won(game: ScreenGame, prize: Prize, serial: number, checkedAt = "2027-01-01T20:00:05Z"): ScreenGame {
  const card = { round: 1, prize, serial, player: null };
  return {
    ...game,
    claims: [...game.claims, { ...card, cells: [], checkedAt }],
    wins: [...game.wins, { ...card, call: 2, place: 1 }],
  };
}

const awarded = (game: ScreenGame, award: Omit<Award, "round">): ScreenGame => ({
  ...game,
  awards: [...game.awards, { round: 1, ...award }],
});

function following(...games: ScreenGame[]) {
  const tracker = sceneTracker();
  for (const game of games) tracker.follow(game);
  return tracker;
}

const line = won(calling, "line", 1);
const lineHanded = awarded(line, { prize: "line", serials: [1] });

test("the hall waits until the first ball", () => {
  expect(following({ ...calling, calls: [] }).scene.value.name).toBe("waiting");
  expect(following(calling).scene.value.name).toBe("calling");
});

test("a win is celebrated once", () => {
  const tracker = following(calling, line);
  expect(tracker.scene.value).toEqual({ name: "celebration", prize: "line" });
  tracker.moveOn();
  tracker.follow({ ...line });
  expect(tracker.scene.value.name).toBe("calling");
});

test.each([
  ["a new ball", line, { ...line, calls: [4, 9, 2] }],
  ["a new round", line, { ...line, round: 2 }],
  ["removing the win", line, calling],
  ["reopening the prize", lineHanded, line],
])("%s ends a celebration", (_, before, after) => {
  expect(following(calling, before, after).scene.value.name).toBe("calling");
});

test("a celebration lasts until its prize is handed over and applauded", () => {
  const tracker = following(calling, line);
  vi.runAllTimers();
  expect(tracker.scene.value.name).toBe("celebration");
  tracker.follow(lineHanded);
  vi.runAllTimers();
  expect(tracker.scene.value.name).toBe("calling");
});

test("lots for the last prize lead to its winner, and then to the roll of honour", () => {
  const tied = won(won(lineHanded, "bingo", 1), "bingo", 2);
  const drawn = awarded(tied, { prize: "bingo", serials: [2], among: [1, 2] });
  const tracker = following(tied, drawn);
  const lots = tracker.scene.value;
  tracker.follow({ ...drawn });
  expect(tracker.scene.value).toBe(lots); // Another object would start the roulette again.
  const names = [lots.name];
  while (vi.getTimerCount()) {
    vi.advanceTimersToNextTimer();
    names.push(tracker.scene.value.name);
  }
  expect(names).toEqual(["lots", "celebration", "winners"]);
});

test("a screen that opens late shows a win only if no ball has come since", () => {
  expect(following(line).scene.value.name).toBe("celebration");
  expect(following(won(calling, "line", 1, "2027-01-01T19:59:00Z")).scene.value.name).toBe("calling");
});
