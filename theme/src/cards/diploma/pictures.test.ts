import { effect } from "@preact/signals";
import { beforeEach, expect, test, vi } from "vitest";
import { ifReady, type PictureState, pictureOf } from "./pictures";

beforeEach(() => {
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  return () => vi.useRealTimers();
});

const source = (key: string) => ({
  key,
  fileName: `${key}.png`,
  make: vi.fn(async () => ({ blob: new Blob([key]) })),
});

test("a picture is made once, and never stands in for another", async () => {
  const [ana, luis] = [source("ana"), source("luis")];
  expect([pictureOf(ana), pictureOf(ana)]).toEqual(["loading", "loading"]);
  await vi.runAllTimersAsync();
  expect(await ifReady(pictureOf(ana))?.file.text()).toBe("ana");
  expect(pictureOf(luis)).toBe("loading");
  expect(ana.make).toHaveBeenCalledOnce();
});

test("a picture that failed is tried again only while something shows it", async () => {
  const flaky = source("flaky");
  flaky.make.mockRejectedValue(new Error("offline"));
  const seen: PictureState[] = [];
  const stopShowing = effect(() => void seen.push(pictureOf(flaky)));
  await vi.advanceTimersByTimeAsync(6000);
  expect(seen).toEqual(["loading", "failed", "loading", "failed"]);
  stopShowing();
  await vi.runAllTimersAsync();
  expect(flaky.make).toHaveBeenCalledTimes(2);
});

test("typing a long name frees the older pictures, but not one that is still asked for", async () => {
  const revoke = vi.spyOn(URL, "revokeObjectURL");
  const [shown, first] = [source("shown"), source("M")];
  for (const each of [shown, first]) pictureOf(each);
  await vi.runAllTimersAsync();
  const [shownUrl, firstUrl] = [shown, first].map((each) => ifReady(pictureOf(each))?.url);
  for (let letters = 2; letters < 12; letters++)
    for (const each of [source("M".repeat(letters)), shown]) pictureOf(each);
  expect(revoke).toHaveBeenCalledWith(firstUrl);
  expect(revoke).not.toHaveBeenCalledWith(shownUrl);
});
