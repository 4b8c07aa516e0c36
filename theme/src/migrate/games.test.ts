import { expect, test, vi } from "vitest";
import firstRelease from "../../../tests/stored/snapshots/format-1/local-storage.json";
import secondRelease from "../../../tests/stored/snapshots/format-2/local-storage.json";
import { played } from "../games/rules/pending-steps";
import { heldTickets, lacksTickets } from "../games/state/held-cards";
import { savedGames } from "../games/state/saved-games";
import { migrateGames } from "./games";

function store(records: Record<string, string>) {
  for (const [key, text] of Object.entries(records)) localStorage.setItem(key, text);
}

test("the first release's plan and checks become steps, and its wins get their cards", () => {
  store(firstRelease);
  migrateGames();
  const [saved] = savedGames();
  expect(saved.pending).toMatchObject([
    { kind: "calls", round: 2, from: [11], to: [11, 3] },
    { kind: "check", round: 2, prize: "line", label: "5-CT0A-NVAN" },
  ]);
  expect(saved.known).toMatchObject({ shape: "3x4", phones: 0, pastRounds: [[4, 8, 2, 13, 3, 14]] });
  expect(played(saved).claims.map(({ round, serial }) => [round, serial])).toEqual([
    [1, 2],
    [1, 2],
    [1, 2],
    [2, 5],
  ]);
});

test("a game of another shape moves to the one key, with all that it held", () => {
  store(secondRelease);
  const { plan, checks, ...held } = JSON.parse(secondRelease["evbingo.shapedGame.b9xm6sae"]);
  migrateGames();
  expect(savedGames()).toMatchObject([held]);
  expect(savedGames()[0].known).toMatchObject({ placesLeft: 1, delay: 0 });
  expect(savedGames()[0].isHelper).toBeUndefined();
  expect(held.pending).toHaveLength(2);
  expect(localStorage.getItem("evbingo.shapedGame.b9xm6sae")).toBeNull();
});

test("its tickets can still be checked, and are read again at the next poll", () => {
  store(secondRelease);
  migrateGames();
  const [{ known }] = savedGames();
  const { packed } = JSON.parse(secondRelease["evbingo.tickets.b9xm6sae"]);
  expect([...heldTickets(known).values()].map(({ label }) => label)).toEqual(
    packed.map(([label]: string[]) => label),
  );
  expect(packed).toHaveLength(1);
  expect(lacksTickets(known)).toBe(true);
});

test("migrating again changes nothing, even if an old tab has written its record again", () => {
  store({ ...firstRelease, ...secondRelease });
  migrateGames();
  const once = { ...localStorage };
  store(secondRelease);
  migrateGames();
  expect(savedGames().map(({ pending }) => pending.length)).toEqual([2, 2]);
  expect(Object.keys(localStorage).sort()).toEqual(Object.keys(once).sort());
  expect(localStorage.getItem("evbingo.game.advd2xa2")).toBe(Reflect.get(once, "evbingo.game.advd2xa2"));
});

test("a full storage keeps the old record", () => {
  store(secondRelease);
  vi.spyOn(localStorage, "setItem").mockImplementation(() => {
    throw new DOMException("Full", "QuotaExceededError");
  });
  migrateGames();
  expect(savedGames()).toHaveLength(1);
  expect(localStorage.getItem("evbingo.shapedGame.b9xm6sae")).not.toBeNull();
});
