import { expect, test } from "vitest";
import { completed, held, hold, marksOf, reply } from "../state/test-server";
import { offersFor } from "./offers";

const SEAT = {
  id: "g",
  name: "Las del kW",
  alias: "Bea",
  race: 1,
  cardRace: 1,
  raceWon: false,
  annulled: false,
};
const inDays = (days: number) => new Date(Date.now() + days * 86_400_000).toISOString();

test.each([
  ["a clean card", reply(), null],
  ["a card that is only on this device", reply({ marks: marksOf(1) }), "save-card"],
  ["a clean card with a seat", reply({ group: SEAT }), "save-card"],
  ["a card with an email", reply({ marks: marksOf(1), hasEmail: true }), "share-progress"],
  ["a card in its last days", reply({ marks: marksOf(1), expiresAt: inDays(3) }), "hurry"],
  ["an expired card", reply({ expiresAt: inDays(-1) }), null],
  ["a bingo", completed(), "open-diploma"],
])("%s has its own leading action, which is not offered twice", (_, card, expected) => {
  hold(card);
  const { lead, others } = offersFor(held(), false);
  expect(lead).toBe(expected);
  expect(others).not.toContain(lead);
});

test.each([
  ["untouched", reply()],
  ["with a seat", reply({ group: SEAT })],
  ["with an email", reply({ hasEmail: true })],
  ["in its last days", reply({ hasEmail: true, expiresAt: inDays(3) })],
])("a clean card, %s, has nothing to share", (_, card) => {
  hold(card);
  const { lead, others } = offersFor(held(), false);
  expect([lead, ...others].filter((action) => action === "share-progress" || action === "hurry")).toEqual([]);
});
