// Checking a card with no server, from the batches and tickets that the device holds.

import { sizeOf } from "../../shared/shapes";
import { isHandedOut } from "./cards-in-play";
import type { Game, PrintedCard, Prize, Ticket, Verdict } from "./game";
import { readLabel, serialOf } from "./labels";
import { contest, isSameWin } from "./podium";
import { completingCall, lacking, needed } from "./prizes";

/** A batch's cards, by serial. */
export interface CardRange {
  first: number;
  last: number;
  cards: Map<number, PrintedCard>;
}

export interface HeldCards {
  batches: CardRange[];
  tickets: Map<number, Ticket>;
}

/** The API's codes, and "not_held" for a card of which only the server can tell. */
export type CheckError = "bad_label" | "forged_label" | "not_in_round" | "not_handed_out" | "not_held";

/** Gives the verdict that the server would, on a label or on a serial alone. Without `shouted`, every prize is judged. */
export function judge(
  game: Game,
  { batches, tickets }: HeldCards,
  asked: string | number,
  shouted?: Prize,
): Verdict | { error: CheckError } {
  const codeChecked = typeof asked === "string";
  const label = codeChecked ? readLabel(asked) : String(asked);
  if (!label) return { error: "bad_label" };
  const serial = serialOf(label);
  const batch = batches.find(({ first, last }) => first <= serial && serial <= last);
  const ticket = tickets.get(serial);
  if (!batch && !ticket) return { error: "not_held" };
  const card = ticket ?? batch?.cards.get(serial);
  if (codeChecked && card?.label !== label) return { error: "forged_label" };
  if (!card) return { error: "not_held" };
  const { round, calls, prizes, figure, wins } = game;
  if (ticket && ticket.fromRound > round) return { error: "not_in_round" };
  const hasWon = wins.some((win) => win.round === round && win.serial === serial);
  if (!(ticket || hasWon || game.handedOutOnlyCounts || isHandedOut(game.handedOut, serial)))
    return { error: "not_handed_out" };
  const completedOn = Object.fromEntries(
    prizes.map((each) => [each, completingCall(card.cells, calls, each, figure)]),
  );
  const earned = prizes.filter((prize) => completedOn[prize] && prize === (shouted ?? prize));
  return {
    serial,
    label: card.label,
    cells: card.cells,
    missing: needed(card.cells, new Set(calls), "bingo", null),
    completedOn,
    won: earned.length > 0,
    newWins: earned.filter((prize) => !wins.some((win) => isSameWin(win, { round, prize, serial }))),
    codeChecked,
    round,
    callsKnown: calls.length,
    awarded: prizes.filter((prize) => contest(game, round, prize).award?.serials.includes(serial) === false),
  };
}

/** How many of the cards in play, on paper and on phones, need one more square for a prize. */
export function oneAway(
  { round, calls, handedOut, figure }: Pick<Game, "round" | "calls" | "handedOut" | "figure">,
  { batches, tickets }: HeldCards,
  prize: Prize,
): number {
  const called = new Set(calls);
  const isClose = ({ cells }: PrintedCard) => sizeOf(lacking(cells, called, prize, figure)) === 1;
  let count = 0;
  for (const { cards } of batches)
    for (const card of cards.values()) if (isClose(card) && isHandedOut(handedOut, card.serial)) count++;
  for (const ticket of tickets.values()) if (ticket.fromRound <= round && isClose(ticket)) count++;
  return count;
}
