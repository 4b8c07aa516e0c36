// What a change to a game takes from its podiums, in words for the organiser.

import { type Award, type Claim, callsIn, type Game } from "./game";
import { contest, type WinKey } from "./podium";
import { completingCall } from "./prizes";
import type { Range } from "./ranges";
import { lower, toCards, winsNamed } from "./wording";

/** With `award`, the notice says who holds that prize, and is dropped once that is no longer true. */
export interface Notice {
  text: string;
  award?: Award;
  /** Cards that were noted for a round that had ended, and that the next leaves out. A person may add them. */
  leftOut?: { round: number; ranges: Range[] };
}

/** The items from the first difference on. Finished rounds come first and are rarely touched, so they are skipped. */
function sinceFirstChange<T>(before: T[], after: T[]): [T[], T[]] {
  const first = before.findIndex((item, index) => item !== after[index]);
  return first < 0 ? [[], []] : [before.slice(first), after.slice(first)];
}

const keyOf = ({ round, prize, serial }: WinKey) => `${round} ${prize} ${serial}`;

export function lostWins(before: Game, after: Game): Claim[] {
  const [earlier, later] = sinceFirstChange(before.claims, after.claims);
  const kept = new Set(later.map(keyOf));
  return earlier.filter((claim) => !kept.has(keyOf(claim)));
}

/** Whether the prize is held by exactly those of the award's cards that still win. */
function holds(game: Game, { round, prize, serials }: Award): boolean {
  const { wins, award } = contest(game, round, prize);
  return wins.every(({ serial }) => serials.includes(serial) === Boolean(award?.serials.includes(serial)));
}

export const stillTrue = (notices: Notice[], game: Game): Notice[] =>
  notices.filter(({ award }) => !award || holds(game, award));

/** Notices for a change that came from the server. `cause` is the server's own sentence, if it gave one. */
export function losses(before: Game, after: Game, cause?: string): Notice[] {
  const lost = lostWins(before, after).map((win) => ({ ...win, why: cause ?? whyLost(win, after) }));
  const withdrawn = [...new Set(lost.map(({ why }) => why))].map((reason) => {
    const wins = lost.filter(({ why }) => why === reason);
    return { text: `${reason} Ya no consta: ${winsNamed(wins, after.round)}.` };
  });
  const [awards] = sinceFirstChange(before.awards, after.awards);
  const changed = awards.filter((award) => !holds(after, award)).map((award) => awardChanged(award, after));
  return [...withdrawn, ...changed];
}

function whyLost({ cells, round, prize, figure }: Claim, game: Game): string {
  if (!completingCall(cells, callsIn(game, round), prize, figure))
    return "Otro dispositivo ha cambiado las bolas.";
  return game.tickets
    ? "Se ha anulado un cartón, o bien otro dispositivo ha quitado un premio o una de sus bolas."
    : "Otro dispositivo ha quitado un premio, o ha deshecho una de sus bolas.";
}

function awardChanged({ round, prize }: Award, game: Game): Notice {
  const { award } = contest(game, round, prize);
  const what = `el premio de ${lower(prize)} de la ronda ${round}`;
  const text = award
    ? `Otro dispositivo ha cambiado ${what}: consta entregado ${toCards(award.serials)}. Si no es correcto, reábrelo en «Premios».`
    : `Otro dispositivo ha reabierto ${what}.`;
  return { text, award };
}
