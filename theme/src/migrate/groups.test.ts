import { expect, test } from "vitest";
import snapshot from "../../../tests/stored/snapshots/format-2/local-storage.json";
import { groupNote, updateGroupNote } from "../cards/state/group-notes";
import * as storage from "../shared/storage";
import { migrateGroups } from "./groups";

const [ID, OTHER_CARD] = ["7tcnnzpa", "47nmrqk5"];
const released = snapshot["evbingo.group.7tcnnzpa"];

test("a released note keeps its seat, and loses the boards that name other members' cards", () => {
  expect(released).toContain(OTHER_CARD);
  storage.write(`group.${ID}`, released);
  migrateGroups();
  expect(groupNote(ID)).toEqual({
    id: ID,
    name: "I+D & 100% ¿luz?",
    alias: "Bego",
    cardId: "fa1n5ppv",
    ending: null,
  });

  updateGroupNote(ID, () => ({ at: 1 }));
  migrateGroups();
  expect(groupNote(ID)?.at).toBe(1);
});

test("a seat that went with its card is simply gone", () => {
  storage.writeJson(`group.${ID}`, { ...JSON.parse(released), ending: { why: "expired" } });
  migrateGroups();
  expect(groupNote(ID)?.ending).toEqual({ why: "out" });
});
