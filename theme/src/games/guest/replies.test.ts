import { expect, test } from "vitest";
import { LIMITS } from "../../shared/limits";
import { SPIN } from "../checking/roulette";
import {
  ended,
  mayHaveChanged,
  outcomeOf,
  withLive,
  withOutcome,
  withTicket,
  withWhatIsDue,
} from "./replies";
import { hasWon, holderName, type Live, marksOf, NEW_VISIT, prizesLeft, type Visit } from "./visit";

const cells = [1, 2, null, null, null, 3, 4, null, 5, null, null, 6];
const ticket = { serial: 7, label: "7-ABCD", cells, name: "Ana", fromRound: 1, secret: "s" };

const round = (calls: number[], more: Partial<Live> = {}): Live => ({
  ...{ round: 1, revision: calls.length, calls, phonesOpen: true, figure: null, paperInPlay: 0 },
  ...{ prizes: ["line", "bingo"], awarded: [], winners: [], contests: [], prizeNames: {} },
  ...{ title: "T", sponsor: null, delay: 0, lateEntry: false, calledAt: null, restartedAt: 0 },
  ...{ phones: 9, guests: 1, pollSeconds: 1.5, ticketChanges: [], drawnAgo: {}, ...more },
});
const winner = { player: null, call: 2, place: 1, holds: false, cells };
const seatedAt = (calls: number[]): Visit => ({ ...NEW_VISIT, ticket, live: round(calls) });
const hearing = (visit: Visit, ...rounds: number[][]) =>
  rounds.reduce((sofar, calls) => withLive(sofar, round(calls), 0), visit);
const falseShout = (heard: number[], callsKnown = heard.length) =>
  withOutcome(seatedAt(heard), { prize: "line", kind: "false", callsKnown, lacking: [2] }, 0);
const lineWon = withOutcome(seatedAt([1, 2]), { prize: "line", kind: "true", callsKnown: 2 }, 0);

test.each([
  ["the next ball", [[1, 9, 10]]],
  ["a ball in place of the last", [[1, 10]]],
  ["an undo, and then another ball", [[1], [1, 10]]],
  ["two undone, and one called", [[10]]],
])("a false shout gives way to %s", (_, rounds) => {
  expect(hearing(falseShout([1, 9]), ...rounds).outcome).toBeNull();
});

test("a false shout stays while the phone catches up with the balls that it was judged by", () => {
  expect(hearing(falseShout([1], 2), [1], [1, 9]).outcome?.kind).toBe("false");
  expect(hearing(falseShout([1, 9], 1), [1]).outcome?.kind).toBe("false");
});

test("a ball that has come out is never called missing", () => {
  expect(hearing(falseShout([1], 2), [1, 2]).outcome).toBeNull();
});

test("a win outlasts a cached round that doesn't list it, but not its removal", () => {
  expect(hasWon(withLive(lineWon, round([1, 2]), 1000), "line")).toBe(true);
  expect(withLive(lineWon, round([1, 2]), 6000)).toMatchObject({ won: [], outcome: null });
});

test("a win stays when the list of winners is too long to have it", () => {
  const winners = Array.from({ length: LIMITS.winnersListed }, (_, index) => ({
    prize: "line" as const,
    serial: 100 + index,
    ...winner,
  }));
  expect(hasWon(withLive(lineWon, round([1, 2], { winners }), 6000), "line")).toBe(true);
  expect(hasWon(withLive(lineWon, round([1], { winners }), 6000), "line")).toBe(false);
});

test("a bingo that the organiser checked is news, and its diploma is awaited until it comes", () => {
  const winners: Live["winners"] = [{ prize: "bingo", serial: 7, ...winner }];
  const visit = withLive(seatedAt([]), round([1, 2, 3, 4, 5, 6], { winners }), 50);
  expect([visit.outcome?.kind, visit.diplomaDueSince, prizesLeft(visit)]).toEqual(["true", 50, []]);
  const reply = { ...ticket, diploma: { id: "d", secret: "k" } };
  expect(withTicket(withTicket(visit, reply), reply)).toMatchObject({
    diplomas: [reply.diploma],
    diplomaDueSince: 0,
  });
});

test("a new round clears wins and dabs, except on its own balls", () => {
  const next = withLive({ ...lineWon, dabs: [1, 2] }, round([2], { round: 2 }), 0);
  expect(next).toMatchObject({ dabs: [2], won: [], outcome: null });
});

test("a latecomer has nothing to shout, and nothing is dabbed for them", () => {
  const late = { ...seatedAt([1]), ticket: { ...ticket, fromRound: 2 }, isAutomatic: true };
  expect([prizesLeft(late), [...marksOf(late)]]).toEqual([[], []]);
});

test("a false shout names the fewest numbers that would have made it true", () => {
  const verdict = {
    serial: 7,
    label: "7-ABCD",
    cells,
    missing: [1, 2, 4, 5, 6],
    completedOn: {},
    won: false,
    newWins: [],
  };
  expect(
    outcomeOf("line", { ...verdict, round: 1, callsKnown: 1, awarded: [], codeChecked: true }, null),
  ).toMatchObject({
    kind: "false",
    lacking: [4],
  });
});

test("an erased name leaves the card at once, and a void ticket leaves nothing to send", () => {
  const erasing: Visit = { ...seatedAt([]), pending: [{ kind: "eraseName", id: "a", at: "" }] };
  expect([holderName(seatedAt([])), holderName(erasing)]).toEqual(["Ana", ""]);
  expect(ended(erasing, "void")).toMatchObject({ ticket: null, pending: [] });
});

const delayed = (calls: number[], more: Partial<Live> = {}) => round(calls, { delay: 10, ...more });

test("on a stream, each ball is shown the delay after the phone heard of it, and the door at once", () => {
  const first = withLive(seatedAt([]), delayed([1]), 1000);
  const second = withLive(withLive(first, delayed([1]), 3000), delayed([1, 2], { phonesOpen: false }), 5000);
  const shownAt = (now: number) => withWhatIsDue(second, now).live?.calls;
  expect([10_999, 11_000, 14_999, 15_000].map(shownAt)).toEqual([[], [1], [1], [1, 2]]);
  expect(second.live?.phonesOpen).toBe(false);
  expect(withLive(second, round([1, 2]), 6000).live?.calls).toEqual([1, 2]);
});

test("a newcomer to a stream waits for recent balls, and not for old ones", () => {
  const calledAgo = (seconds: number) =>
    delayed([1], { calledAt: new Date(Date.now() - 1000 * seconds).toJSON() });
  expect([2, 20].map((ago) => withLive(NEW_VISIT, calledAgo(ago), 0).live?.calls)).toEqual([[], [1]]);
});

test("a true shout stays a win while the stream's delay hides it from the winners", () => {
  const winners: Live["winners"] = [{ prize: "line", serial: 7, ...winner }];
  expect(hasWon(withLive(lineWon, delayed([1, 2], { winners }), 6000), "line")).toBe(true);
});

test("a draw's result waits for the roulette, and a plain handover doesn't", () => {
  const handed = (drawnAmong: number) =>
    round([1, 2], {
      awarded: ["line"],
      contests: [{ prize: "line", wins: 2, holders: 1, drawnAmong, among: [] }],
      drawnAgo: drawnAmong ? { line: 0 } : {},
    });
  expect(withLive(lineWon, handed(0), 0).live?.awarded).toEqual(["line"]);
  const drawn = withLive(lineWon, handed(2), 0);
  expect([SPIN, SPIN + 1500].map((now) => withWhatIsDue(drawn, now).live?.awarded)).toEqual([[], ["line"]]);
});

test("a first look during a draw shows nothing that tells its winner, until the roulette has stopped", () => {
  const tied = Array.from({ length: LIMITS.winnersListed }, (_, index) => ({
    ...winner,
    prize: "line" as const,
    serial: index + 1,
  }));
  const contest = { prize: "line" as const, wins: 30, holders: 0, drawnAmong: 0, among: [] };
  for (const lucky of [2, 30]) {
    const holder = { ...tied[0], serial: lucky, player: "Ana", holds: true };
    const drawn = round([1, 2], {
      awarded: ["line"],
      winners: lucky === 2 ? [tied[0], holder, ...tied.slice(2)] : [...tied, holder],
      contests: [{ ...contest, holders: 1, drawnAmong: 30, among: [lucky] }],
      drawnAgo: { line: 2 },
    });
    const visit = withLive(NEW_VISIT, drawn, 0);
    const before = { awarded: [], winners: tied, contests: [contest] };
    expect(withWhatIsDue(visit, SPIN - 501).live).toMatchObject(before);
    expect(withWhatIsDue(visit, SPIN - 500).live).toEqual(drawn);
  }
});

test("a phone reads its ticket again if a change names it, or if it has missed some", () => {
  const live = round([], {
    ticketChanges: [
      { edit: 4, first: 5, last: 8 },
      { edit: 5, first: 20, last: 20 },
    ],
  });
  expect([3, 4, 5].map((seen) => mayHaveChanged(7, live, seen))).toEqual([true, false, false]);
  expect([2, 3].map((seen) => mayHaveChanged(9, live, seen))).toEqual([true, false]);
});
