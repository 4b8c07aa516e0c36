import { expect, onTestFinished, test, vi } from "vitest";
import { setMark } from "./actions";
import { takeReply } from "./replies";
import { DOUBLE_TAP, startSinging } from "./singing";
import { held, hold, ID, marksOf, reply } from "./test-server";

test("a reply that completes the card waits for the second half of a double tap", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  hold(reply({ marks: marksOf(1, 1, 1, 1) }));
  onTestFinished(startSinging());

  setMark(ID, 11, 1);
  takeReply(ID, reply({ marks: marksOf(1, 1, 1, 1, 1, 1) }));
  vi.advanceTimersByTime(DOUBLE_TAP);
  expect(held().sungMarks).toBeNull();
  setMark(ID, 11, 2);
  vi.runAllTimers();
  expect(held().sungMarks).toEqual(marksOf(1, 1, 1, 1, 1, 2));
});
