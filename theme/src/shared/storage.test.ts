import { computed } from "@preact/signals";
import { expect, test, vi } from "vitest";
import * as storage from "./storage";

test("readers follow this tab's writes", () => {
  const value = computed(() => storage.read("card.a"));
  const keys = computed(() => storage.keys("card."));
  expect([value.value, keys.value]).toEqual([null, []]);
  storage.write("card.a", "1");
  expect([value.value, keys.value]).toEqual(["1", ["card.a"]]);
  storage.write("card.a", null);
  expect([value.value, keys.value]).toEqual([null, []]);
});

test("readers follow another tab's writes", () => {
  const value = computed(() => storage.read("nick"));
  expect(value.value).toBeNull();
  localStorage.setItem("evbingo.nick", "Ana");
  dispatchEvent(Object.assign(new Event("storage"), { key: "evbingo.nick" }));
  expect(value.value).toBe("Ana");
});

test("JSON is the same object until its text changes, and null if it is corrupt", () => {
  storage.writeJson("game", { round: 1 });
  expect(storage.readJson("game")).toBe(storage.readJson("game"));
  localStorage.setItem("evbingo.game", "{");
  expect(storage.readJson("game")).toBeNull();
});

test("what a full storage refuses is kept in memory, and is known not to last", () => {
  vi.spyOn(Object.getPrototypeOf(localStorage), "setItem").mockImplementationOnce(() => {
    throw new Error("Full");
  });
  storage.write("card.b", "1");
  expect([storage.read("card.b"), storage.keys("card."), storage.isDurable()]).toEqual([
    "1",
    ["card.b"],
    false,
  ]);
  storage.write("card.b", "2");
  expect([localStorage.getItem("evbingo.card.b"), storage.isDurable()]).toEqual(["2", true]);
});
