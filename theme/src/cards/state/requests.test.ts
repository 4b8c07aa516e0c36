import { expect, test } from "vitest";
import { nickOf, titleOf } from "../diploma/heading";
import { rememberedNick, setMark, sing } from "./actions";
import { erase, setNick } from "./personal-data";
import { takeReply } from "./replies";
import { currentCard, update } from "./store";
import { completed, exchange, hasRequest, held, hold, ID, marksOf, replaceCard, reply } from "./test-server";

const anId = expect.stringMatching(/^\w{1,11}$/);

test("a mark shows at once, and is sent alone with the edit that it replaces", async () => {
  hold(reply({ marks: marksOf(1, 2), edits: { 0: "theirs", 1: "other" } }));
  setMark(ID, 0, 0);
  setMark(ID, 0, 2);
  expect(held().marks).toEqual(marksOf(2, 2));
  expect(await exchange(reply({ marks: marksOf(2, 2) }))).toEqual({
    request: `PATCH /api/cards/${ID}`,
    body: { marks: { 0: 2 }, trails: { 0: ["theirs", anId, anId] } },
  });
  expect(hasRequest()).toBe(false);
});

test("a cell that changes while its mark is in flight is sent again", async () => {
  hold(reply());
  setMark(ID, 0, 1);
  await exchange(reply({ marks: marksOf(1, 1) }), { meanwhile: () => setMark(ID, 0, 0) });
  expect(held().marks).toEqual(marksOf(0, 1));
  expect((await exchange(reply()))?.body).toMatchObject({ marks: { 0: 0 } });
});

test("a bingo names as changes only the cells that its player changed", async () => {
  hold(reply({ marks: marksOf(1, 1, 1, 1, 1) }));
  setMark(ID, 11, 1);
  sing(ID);
  const sent = await exchange(completed());
  expect(sent?.body).toEqual({
    changes: { 11: 1 },
    marks: marksOf(1, 1, 1, 1, 1, 1),
    trails: { 11: [anId] },
  });
  expect(hasRequest()).toBe(false);
});

test("a pending bingo takes in another device's change, and outlasts a cleared cell", () => {
  hold(reply({ marks: marksOf(1, 1, 1, 1, 1) }));
  setMark(ID, 11, 1);
  sing(ID);
  takeReply(ID, reply({ marks: marksOf(2, 0, 1, 1, 1) }));
  expect([held().sungMarks, titleOf(held())]).toEqual([marksOf(2, 1, 1, 1, 1, 1), "Granujilla"]);
});

test("a card that registers keeps its marks, and is still found by its old id", async () => {
  const id = replaceCard();
  const cell = held(id).cells.findIndex(Boolean);
  setMark(id, cell, 2);
  await exchange(reply({ cells: held(id).cells, secret: "given" }), { id });
  expect(held(id)).toMatchObject({ id: ID, secret: "given", hasUnsentMarks: true });
  expect(currentCard()?.marks[cell]).toBe(2);
});

test("a card that the server has lost starts over with its marks", async () => {
  hold(reply({ marks: marksOf(1), hasEmail: true }));
  update(ID, (saved) => ({ ...saved, trouble: "unknown" }));
  expect(hasRequest()).toBe(false);
  setMark(ID, 1, 2);
  await exchange(null);
  expect(held()).toMatchObject({ secret: null, trouble: null, hasEmail: false, marks: marksOf(1, 2) });
});

test("a name that the server passes over becomes a draft", async () => {
  hold(completed());
  setNick(ID, "Ana");
  await exchange(completed({ nick: "Bea" }));
  expect(held()).toMatchObject({ nick: "Bea", unsentNick: null, draftNick: "Ana", nickOverruled: true });
});

test("an erasure goes first, and withdraws a name that was waiting", async () => {
  hold(reply({ marks: marksOf(1, 1, 1, 1, 1, 1) }));
  sing(ID);
  setNick(ID, "Ana");
  erase(ID);
  expect([nickOf(held()), rememberedNick()]).toEqual(["", ""]);
  expect((await exchange(null))?.request).toBe(`POST /api/cards/${ID}/forget`);
  expect(held().erasure).toBe("done");
  expect((await exchange(completed()))?.body).not.toHaveProperty("nick");
});

test("a name that was erased on another device is not offered again", async () => {
  hold(completed());
  setNick(ID, "Ana");
  takeReply(ID, completed());
  await exchange(completed({ nick: "Ana" }));
  expect(rememberedNick()).toBe("Ana");
  takeReply(ID, completed());
  expect([nickOf(held()), rememberedNick()]).toEqual(["", ""]);
});
