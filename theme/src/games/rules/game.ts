// A called game, as the API gives it to the organiser.

import type { Schemas } from "../../shared/api";

/** A reply with the organiser's fields. With `fromRound`, it leaves out the rounds before that one. */
export type GameReply = Game & Pick<Schemas["GameView"], "fromRound">;
export type Game = Required<Omit<Schemas["GameView"], "secret" | "notes" | "fromRound" | "helperSecret">> &
  Pick<Schemas["GameView"], "helperSecret">;

/** The fact that a card was checked for a prize. */
export type Claim = Schemas["ClaimView"];
/** What a claim is worth under the round's calls. */
export type Win = Schemas["WinView"];
/** Who was handed a prize. `among` lists the cards that drew lots for it. */
export type Award = Schemas["AwardView"];
export type Prize = Win["prize"];
export type PrintedCard = Schemas["PrintedCard"];
/** One that an earlier release gave out has no `takenAt`. */
export type Ticket = Omit<Schemas["TicketView"], "takenAt"> & { takenAt?: string | null };
/** A square's number, or null, for each of a card's cells. */
export type Cells = PrintedCard["cells"];

export type Verdict = Required<Omit<Schemas["VerdictView"], "removed">>;

/** What a game has for each round. */
export type Results = Pick<Game, "claims" | "wins" | "awards" | "diplomas">;

export interface SquareWords {
  face: string;
  phrase: string;
}

export const callsIn = (game: Pick<Game, "calls" | "pastRounds">, round: number): number[] =>
  game.pastRounds[round - 1] ?? game.calls;

export function resultsWhere(results: Results, isWanted: (round: number) => boolean): Results {
  const wanted = <T extends { round: number }>(all: T[]) => all.filter(({ round }) => isWanted(round));
  const { claims, wins, awards, diplomas } = results;
  return { claims: wanted(claims), wins: wanted(wins), awards: wanted(awards), diplomas: wanted(diplomas) };
}

export const joinedResults = (earlier: Results, later: Results): Results => ({
  claims: earlier.claims.concat(later.claims),
  wins: earlier.wins.concat(later.wins),
  awards: earlier.awards.concat(later.awards),
  diplomas: earlier.diplomas.concat(later.diplomas),
});

/** Fills in the rounds that a reply leaves out. Null if `known` lacks them, or they have changed since. */
export function wholeGame(known: Game, { fromRound, ...reply }: GameReply): Game | null {
  if (!fromRound) return reply;
  if (reply.pastEdits !== known.pastEdits || known.pastRounds.length < fromRound - 1) return null;
  if (known.pastPaperInPlay.length < fromRound - 1) return null;
  const earlier = resultsWhere(known, (round) => round < fromRound);
  return {
    ...reply,
    ...joinedResults(earlier, reply),
    pastRounds: [...known.pastRounds.slice(0, fromRound - 1), ...reply.pastRounds],
    pastPaperInPlay: [...known.pastPaperInPlay.slice(0, fromRound - 1), ...reply.pastPaperInPlay],
  };
}

/** How a square is shown: its number and its phrase. In a list of bare numbers, the phrase is the number. */
export function squaresOf({ situations }: Pick<Game, "situations">): (number: number) => SquareWords {
  const isBare = situations.every(({ text }) => /^\d+$/.test(text));
  return (number) => {
    const text = situations[number - 1]?.text ?? "";
    return isBare ? { face: text, phrase: "" } : { face: String(number), phrase: text };
  };
}
