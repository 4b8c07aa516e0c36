import { expect, test } from "vitest";
import { duration, honours, leader, news, ownPlace, tally } from "./race-text";
import { type Member, pollInterval, type Standings, topRows } from "./standings";

const WON = { wonAt: "2027-01-02T10:00:00Z", winnerAlias: "Ana" };

const member = (
  name: string,
  place: number | null,
  marked: number,
  fields: Partial<Member> = {},
): Member => ({
  ...{ memberId: name, cardId: name === "Bea" ? "own" : null, alias: name, shownAs: name, place, marked },
  ...{ lines: 0, completedAt: null, expiresAt: null, race: 1, annulled: false, expired: false, racesWon: [] },
  ...{ isOwner: false, isWinner: false, bingoAt: null, bingoSeconds: null, ...fields },
});

/** The top of the board as Bea sees it. */
const board = (everyone: Member[], fields: Partial<Standings> = {}): Standings => ({
  ...{
    race: 1,
    raceStartedAt: "2027-01-01T10:00:00Z",
    wonAt: null,
    anyoneMayStartAt: null,
    joinPolicy: "open",
  },
  ...{ winnerCardId: null, ownerCardId: null, heirCardId: null, honours: [], honouredCount: 0 },
  ...{ winnerAlias: null, lastWinnerAlias: null, ownerAlias: "Ana", heirAlias: null, restingCount: 0 },
  memberCount: everyone.length,
  playingCount: everyone.filter(({ place }) => place).length,
  leaderCount: everyone.filter(({ place }) => place === 1).length,
  members: everyone.slice(0, 10),
  you: everyone.find(({ cardId }) => cardId) ?? null,
  ...fields,
});

const crowd = (count: number) => Array.from({ length: count }, (_, index) => member(`N${index}`, 1, 2));
const shown = (standings: Standings) => topRows(standings).map(({ alias }) => alias);

test("the viewer's own row follows the top, and is there only once", () => {
  const long = board([...crowd(12), member("Bea", 13, 1)]);
  expect(shown(long).slice(-2)).toEqual(["N9", "Bea"]);
  expect([ownPlace(long), leader(long)]).toEqual(["13.º de 13, con 1 de 6", "N0 y 11 más, con 2 de 6"]);
  expect(shown(board([...crowd(9), member("Bea", 10, 1)]))).toHaveLength(10);
});

test("resting members are left out, unless they are the viewer or nobody is racing", () => {
  const resting = ["Bea", "Cris"].map((name) => member(name, null, 3, { expired: true }));
  expect(shown(board([member("Ana", 1, 0), ...resting]))).toEqual(["Ana", "Bea"]);
  expect(shown(board(resting))).toEqual(["Bea", "Cris"]);
  expect(ownPlace(board(resting))).toBe("Te quedaste en 3 de 6");
  expect(leader(board(resting))).toBe("Tú, que te quedaste en 3 de 6");
  expect(leader(board(resting.slice(1)))).toBe("Cris, que se quedó en 3 de 6");
});

test("a viewer who shares the lead is named first", () => {
  expect(leader(board([member("Ana", 1, 3), member("Bea", 1, 3)]))).toBe("Tú y 1 más, con 3 de 6");
});

test("the news is what changed between two boards", () => {
  const level = board([member("Ana", 1, 1), member("Bea", 1, 1)]);
  const behind = board([member("Ana", 1, 4), member("Bea", 2, 1)]);
  const won = board([member("Ana", 1, 6, { racesWon: [1], isWinner: true }), member("Bea", 2, 1)], WON);
  const told = (...boards: Parameters<typeof news>) => news(...boards).map(({ text }) => text);
  expect(told(level, level)).toEqual([]);
  expect(told(level, behind)).toEqual(["Ana lleva ya 4 de 6.", "Has bajado del puesto 1 al 2."]);
  expect(told(behind, won)).toEqual(["Ha ganado Ana."]);
  expect(told(won, behind)).toEqual([
    "Se ha anulado la victoria de Ana.",
    "La carrera vuelve a estar abierta.",
  ]);
});

test("nobody is said to be racing once the race has been won", () => {
  expect([tally(board(crowd(2))), tally(board(crowd(2), WON))]).toEqual([
    "2 en carrera",
    "2 en la clasificación",
  ]);
});

test("the honours count those whom they don't name", () => {
  const fields = { honours: [{ shownAs: "Bea", wins: 2 }], honouredCount: 3 };
  expect(honours(board([], fields))).toBe("Palmarés: Bea\u00a0★2 y 2 más.");
});

test("a bingo's time is given in its largest unit", () => {
  const said = [17, 60, 3599, 7200, 172_799, 172_800].map((seconds) =>
    duration(seconds).replace("\u00a0", " "),
  );
  expect(said).toEqual(["17 s", "1 min", "59 min", "2 h", "47 h", "2 días"]);
});

test("however large the group, its members poll at most 200 times a second", () => {
  for (const count of [1, 600, 5000, 10_000]) expect((1000 * count) / pollInterval(count)).toBeCloseTo(200);
});
