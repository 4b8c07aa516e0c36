import { expect, test } from "vitest";
import { visit } from "../games/guest/store";
import { migrateGuests } from "./guests";
// As a released page stored them: with a request for a ticket unanswered, and later with a line won.
import samples from "./guests.samples.json";

function migrated(stored: string) {
  localStorage.setItem("evbingo.guest.abcd2345", stored);
  migrateGuests();
  return visit("abcd2345");
}

test("a card keeps its secret, its dabs and its wins", () => {
  const { asking: _, live, ...old } = JSON.parse(samples.playing);
  expect([old.ticket.name, old.dabs.length, old.won.length]).toEqual(["Begoña", 2, 1]);
  expect(migrated(samples.playing)).toMatchObject({ ...old, pending: [], live: { ...live, winners: [] } });
});

test("an unanswered request is queued with its own id, so it gets the same ticket", () => {
  const { requestId } = JSON.parse(samples.asking).asking;
  expect(migrated(samples.asking).pending).toMatchObject([{ kind: "takeTicket", name: "Begoña", requestId }]);
});

test("a second run changes nothing, even after an old tab has written its field back", () => {
  const once = migrated(samples.asking);
  expect(migrated(JSON.stringify(once))).toEqual(once);
  expect(migrated(JSON.stringify({ ...once, asking: null }))).toEqual(once);
});
