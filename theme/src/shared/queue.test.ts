import { signal } from "@preact/signals";
import { beforeEach, expect, test, vi } from "vitest";
import { ApiError } from "./api";
import { createSender, oneAtATime } from "./queue";

beforeEach(() => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  return () => vi.useRealTimers();
});

/** A sender whose steps are their own subjects. `refuse` gives the error for a step, if it is to fail. */
function senderOf(steps: string[], refuse: (step: string) => ApiError | false) {
  const pending = signal(steps);
  const tried: string[] = [];
  const send = async (step: string) => {
    tried.push(step);
    const error = refuse(step);
    if (error) throw error;
    pending.value = pending.value.filter((each) => each !== step);
  };
  const nextStep = (skip: string[]) => {
    const subject = pending.value.find((step) => !skip.includes(step));
    return subject ? { subject, send: () => send(subject) } : null;
  };
  return { ...createSender({ lock: "test", nextStep }), pending, tried };
}

test("a run that has not begun serves all who ask, and one under way does not", async () => {
  const work = vi.fn(() => new Promise<void>((done) => setTimeout(done, 10)));
  const run = oneAtATime("test", work);
  run();
  run();
  await vi.advanceTimersByTimeAsync(5);
  run();
  await vi.advanceTimersByTimeAsync(4);
  expect(work).toHaveBeenCalledTimes(1);
  await vi.runAllTimersAsync();
  expect(work).toHaveBeenCalledTimes(2);
});

test("steps wait in order while the server is away, and go by themselves when it is back", async () => {
  let isAway = true;
  const sender = senderOf(["a", "b"], () => isAway && new ApiError("unreachable", "", 0));
  await sender.flush();
  await vi.advanceTimersByTimeAsync(3000);
  expect([sender.tried, sender.isBehind()]).toEqual([["a", "a", "a"], true]);
  isAway = false;
  await vi.advanceTimersByTimeAsync(4000);
  expect([sender.tried.slice(3), sender.isBehind()]).toEqual([["a", "b"], false]);
});

test("a refused subject does not hold up the others", async () => {
  const sender = senderOf(["a", "b"], (step) => step === "a" && new ApiError("odd", "", 409));
  await sender.flush();
  expect(sender.pending.value).toEqual(["a"]);
});

test("Retry-After is obeyed, for a minute at most", async () => {
  const sender = senderOf(["a"], () => new ApiError("rate_limited", "", 429, 3_600_000));
  await sender.flush();
  await vi.advanceTimersByTimeAsync(59_000);
  await sender.flush();
  expect(sender.tried).toHaveLength(1);
  await vi.advanceTimersByTimeAsync(2000);
  expect(sender.tried).toHaveLength(2);
});

test("a step that is queued is sent without being asked for", async () => {
  const sender = senderOf([], () => false);
  sender.sendOnChange();
  sender.pending.value = ["a"];
  await vi.advanceTimersByTimeAsync(0);
  expect(sender.tried).toEqual(["a"]);
});
