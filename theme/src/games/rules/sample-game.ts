// A small game and its steps, for the unit tests.

import type { Game, PrintedCard, Prize } from "./game";
import { type Action, played, type Step } from "./pending-steps";

const card = (serial: number, [a, b, c, d, e, f]: number[]): PrintedCard => ({
  serial,
  label: `${serial}-7KQ3-M9XA`,
  cells: [a, b, null, null, null, c, d, null, null, null, e, f],
});

/** Calling 2, 3 and then 1 gives both a line at once. */
export const FIRST = card(1, [1, 2, 4, 5, 6, 7]);
export const SECOND = card(2, [1, 3, 8, 9, 10, 11]);

export const NEW_GAME: Game = {
  id: "7kq3m9xa",
  title: "Quedada",
  shape: "3x4",
  situations: Array.from({ length: 12 }, (_, index) => ({ number: index + 1, text: `Avería ${index + 1}` })),
  prizes: ["line", "bingo"],
  prizeNames: {},
  sponsor: null,
  printed: 2,
  phones: 0,
  delay: 0,
  lateEntry: false,
  guests: 0,
  freed: 0,
  placesLeft: 0,
  ticketChanges: [],
  tickets: 0,
  bears: 100,
  printOptions: "",
  batches: [],
  handedOut: null,
  handedOutOnlyCounts: false,
  paperInPlay: 0,
  pastPaperInPlay: [],
  figure: null,
  isOwn: false,
  expiresAt: "2030-01-01T00:00:00Z",
  round: 1,
  revision: 0,
  calls: [],
  calledAt: null,
  caller: null,
  pauses: 0,
  pastRounds: [],
  pastEdits: 0,
  claims: [],
  wins: [],
  awards: [],
  diplomas: [],
};

export const step = (action: Action, round = 1): Step => ({
  ...action,
  round,
  id: "step",
  at: "2029-01-01T20:00:00Z",
});

export const calling = (from: number[], to: number[], round = 1) =>
  step({ kind: "calls", from, to, caller: "laptop" }, round);

export const checking = ({ label, cells }: PrintedCard, prize: Prize = "line", round = 1) =>
  step({ kind: "check", prize, label, cells }, round);

export const handing = (serials: number[], replaces: number[] = []) =>
  step({ kind: "award", prize: "line", serials, replaces });

export const gameAfter = (...pending: Step[]): Game => played({ known: NEW_GAME, pending });
