import { expect, test } from "vitest";
import format1 from "../../../tests/stored/snapshots/format-1/local-storage.json";
import format2 from "../../../tests/stored/snapshots/format-2/local-storage.json";
import { waitingLinks } from "../cards/state/links";
import { allCards, cardById, savedCard } from "../cards/state/store";
import { migrateCards } from "./cards";
// The cards of format 2, as a released page stored them after a player had gone on with no network.
import samples from "./cards.samples.json";

function migrated(stored: Record<string, string>) {
  for (const [key, value] of Object.entries(stored)) localStorage.setItem(key, value);
  migrateCards();
}

function migratedSample(name: keyof typeof samples) {
  const old = JSON.parse(samples[name]);
  migrated({ [`evbingo.card.${old.id}`]: samples[name] });
  return { old, card: cardById(old.id), pending: savedCard(old.id)?.pending };
}

test.each([
  ["format 1", format1],
  ["format 2", format2],
])("the cards of %s look the same, and a second run changes nothing", (_, stored) => {
  migrated(stored);
  const olds = Object.entries(stored).filter(([key]) => key.startsWith("evbingo.card."));
  expect(allCards()).toHaveLength(2);
  for (const [, text] of olds) {
    const { format, subscribed, unsentMarks, trails, replaces, inheritsEmail, seen, ...visible } =
      JSON.parse(text);
    expect(cardById(visible.id)).toMatchObject(visible);
    const marks = Object.entries(unsentMarks).map(([cell, mark]) => ({ cell: Number(cell), mark }));
    expect(savedCard(visible.id)?.pending).toMatchObject(marks);
  }
  const once = JSON.stringify(localStorage);
  migrateCards();
  expect(JSON.stringify(localStorage)).toBe(once);
});

test("an unsent bingo keeps its marks, its time and its name", () => {
  const { old, card, pending } = migratedSample("sung and named");
  expect(card).toMatchObject({ sungMarks: old.sungMarks, sungAt: old.sungAt, completedAt: null });
  expect(pending?.map(({ kind }) => kind).join()).toBe("mark,mark,mark,mark,mark,bingo,name");
  expect(pending?.at(-1)).toMatchObject({ nick: "Bego", trail: old.trails.nick });
});

test("an unsent erasure comes before the name that followed it", () => {
  const { old, pending } = migratedSample("erased and named again");
  expect(pending).toMatchObject([
    { kind: "erase", trail: old.erasure.trail },
    { kind: "name", nick: "Otra", trail: old.trails.nick },
  ]);
});

test("an unsent discard keeps what its player saw, and the new card still takes the seat and the email", () => {
  const { old, pending } = migratedSample("discarded");
  expect(pending?.at(-1)).toMatchObject({ kind: "discard", seen: old.seen, checked: null });
  const from = { cardId: old.id, secret: old.secret };
  expect(migratedSample("its heir").pending).toMatchObject([
    { kind: "takeSeat", from, group: old.group },
    { kind: "takeEmail", from },
  ]);
});

test("a mark that an older tab adds to an upgraded card joins the steps that were waiting", () => {
  migrated(format2);
  const key = `evbingo.card.${format2["evbingo.currentCardId"]}`;
  const upgraded = JSON.parse(localStorage.getItem(key) ?? "");
  migrated({
    [key]: JSON.stringify({
      ...JSON.parse(samples.discarded),
      discarded: false,
      ...upgraded,
      unsentMarks: { 3: 2 },
    }),
  });
  expect(savedCard(upgraded.id)?.pending).toMatchObject([
    { cell: 8, mark: 2 },
    { cell: 3, mark: 2 },
  ]);
});

test("the first release's waiting link still waits", () => {
  migrated({ "evbingo.pendingLink": "#card=7kq3m9xa&k=key" });
  expect(waitingLinks().map((key) => localStorage.getItem(`evbingo.${key}`))).toEqual([
    "#card=7kq3m9xa&k=key",
  ]);
});
