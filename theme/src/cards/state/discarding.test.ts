import { expect, test } from "vitest";
import { setMark } from "./actions";
import type { Seat } from "./card";
import { cardById } from "./store";
import { completed, exchange, hasRequest, held, hold, ID, marksOf, replaceCard, reply } from "./test-server";

const SEAT: Seat = {
  id: "g",
  name: "Peña",
  alias: "Ana",
  race: 1,
  cardRace: 1,
  raceWon: false,
  annulled: false,
};

test("a discard deletes the revision that it read, and reads again if that one is stale", async () => {
  hold(reply({ marks: marksOf(1) }));
  replaceCard();
  await exchange(reply({ marks: marksOf(1), revision: 4 }));
  expect((await exchange({ error: "stale" }))?.request).toBe(`DELETE /api/cards/${ID}?revision=4`);
  await exchange(reply({ revision: 5 }));
  expect((await exchange(null))?.request).toBe(`DELETE /api/cards/${ID}?revision=5`);
  expect(cardById(ID)).toBeNull();
});

test.each([
  ["a mark", reply({ marks: marksOf(1, 1) })],
  ["a bingo", completed()],
  ["a seat", reply({ group: SEAT })],
  ["an email", reply({ hasEmail: true })],
])("a discard is called off by %s that the player hadn't seen", async (_, news) => {
  hold(reply({ marks: marksOf(1) }));
  replaceCard();
  await exchange(news);
  expect(held()).toMatchObject({ discarded: false, rescued: true, marks: news.marks });
});

test("a mark that the player cleared here is no reason to keep the card", async () => {
  const onServer = reply({ marks: marksOf(1), edits: { 0: "seen" } });
  hold(onServer);
  setMark(ID, 0, 0);
  replaceCard();
  await exchange(onServer);
  expect(held().discarded).toBe(true);
});

test("a card with six marks is sung instead of discarded", () => {
  hold(reply({ marks: marksOf(1, 1, 1, 1, 1, 2) }));
  replaceCard();
  expect(held()).toMatchObject({ discarded: false, sungMarks: marksOf(1, 1, 1, 1, 1, 2) });
});

test("a seat passes to the new card after the old one is read, and before it is deleted", async () => {
  hold(reply({ group: SEAT }));
  const id = replaceCard();
  await exchange(reply({ id: "new", secret: "its own" }), { id });
  expect([held(id).group, hasRequest(id)]).toEqual([SEAT, false]);
  await exchange(reply({ group: SEAT, revision: 1 }));
  expect(hasRequest()).toBe(false);
  const sent = await exchange({ race: 2, raceWon: false }, { id });
  expect(sent?.body).toMatchObject({ cardId: "new", replaces: { cardId: ID, secret: "secret" } });
  expect([held(id).group?.cardRace, held().group, hasRequest()]).toEqual([2, null, true]);
});

test("a card that is kept after all keeps its seat", async () => {
  hold(reply({ group: SEAT }));
  const id = replaceCard();
  await exchange(reply({ group: SEAT, marks: marksOf(2) }));
  expect([held().group, held(id).group]).toEqual([SEAT, null]);
});
