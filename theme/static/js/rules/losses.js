// What a change to a game takes from its podiums, in words for the organiser. Pure.

import { callsIn } from "./game.js";
import { contest, isSameWin } from "./podium.js";
import { madeWith } from "./prizes.js";
import { lower, toCards, winsNamed } from "./wording.js";

/** @import {Game} from "./game.js" */
/** @import {Award, Claim} from "./podium.js" */

/** @typedef {{text: string, award?: Award}} Notice With `award`, it says who holds that prize. */

/** @type {(before: Game, after: Game) => Claim[]} */
export const lostWins = (before, after) =>
  before.claims.filter((claim) => !after.claims.some((each) => isSameWin(each, claim)));

/** @type {(game: Game, award: Award) => boolean} Whether those of its cards that still win, and no others, hold it. */
function holds(game, { round, prize, serials }) {
  const { wins, award } = contest(game, round, prize);
  return wins.every(({ serial }) => serials.includes(serial) === Boolean(award?.serials.includes(serial)));
}

/** @type {(notices: Notice[], game: Game) => Notice[]} */
export const stillTrue = (notices, game) => notices.filter(({ award }) => !award || holds(game, award));

/**
 * For a change that came from the server, and not from this device's user.
 * @param {Game} before
 * @param {Game} after
 * @param {string} [cause] A sentence, if the server gave one.
 * @returns {Notice[]}
 */
export function losses(before, after, cause) {
  const removal = after.tickets
    ? "Se ha anulado un cartón, o bien otro dispositivo ha quitado un premio o una de sus bolas."
    : "Otro dispositivo ha quitado un premio, o ha deshecho una de sus bolas.";
  /** @param {Claim} win */
  const why = ({ cells, round, prize }) =>
    cause ??
    (madeWith(cells, callsIn(after, round), prize).length
      ? removal
      : "Otro dispositivo ha cambiado las bolas.");
  const lost = lostWins(before, after);
  const withdrawn = [...new Set(lost.map(why))].map((reason) => {
    const wins = lost.filter((win) => why(win) === reason);
    return { text: `${reason} Ya no consta: ${winsNamed(wins, after.round)}.` };
  });
  const changed = before.awards
    .filter((award) => !holds(after, award))
    .map(({ round, prize }) => {
      const [{ award }, what] = [
        contest(after, round, prize),
        `el premio de ${lower(prize)} de la ronda ${round}`,
      ];
      const text = award
        ? `Otro dispositivo ha cambiado ${what}: consta entregado ${toCards(award.serials)}. Si no es lo que queréis, reábrelo en «Premios».`
        : `Otro dispositivo ha reabierto ${what}.`;
      return { text, award };
    });
  return [...withdrawn, ...changed];
}
