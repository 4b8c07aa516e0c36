import { expect, test, vi } from "vitest";
import * as storage from "../shared/storage";
import { upgradeEach } from "./records";

test("old records are upgraded, and damaged and current ones are left as they are", () => {
  vi.spyOn(console, "warn").mockImplementation(() => {});
  const before = { "note.a": "{", "note.b": '{"old":7}', "note.c": '{"old":"x"}', "note.d": '{"text":"y"}' };
  for (const [key, text] of Object.entries(before)) storage.write(key, text);
  upgradeEach<{ old?: string }>("note.", ({ old }) => (old ? { text: old.toUpperCase() } : null));
  const after = Object.fromEntries(storage.keys("note.").map((key) => [key, storage.read(key)]));
  expect(after).toEqual({ ...before, "note.c": '{"text":"X"}' });
});
