// What a change to a game takes from its podiums, in words for the organiser. Pure.

import { callsIn } from "./game.js";
import { played } from "./ledger.js";
import { contest, isSameWin } from "./podium.js";
import { completedOn } from "./prizes.js";
import { lower, toCards, winsNamed } from "./wording.js";

/** @import {Game} from "./game.js" */

/** @type {(before: Game, after: Game) => Game["claims"]} */
export const lostWins = (before, after) =>
  before.claims.filter((claim) => !after.claims.some((each) => isSameWin(each, claim)));

/**
 * The wins that a choice between two lists would cost, this device's and the other's.
 * @param {import("./ledger.js").Ledger} ledger
 * @param {import("./ledger.js").Ledger} chosen
 */
export function stakes(ledger, chosen) {
  const after = played(chosen);
  // A check that moves to another round with its calls isn't lost.
  const moved = ledger.pending.filter((step) =>
    chosen.pending.some(({ id, round }) => id === step.id && round !== step.round),
  );
  const mine = played({
    ...ledger,
    pending: ledger.pending.filter((step) => step.kind !== "check" || !moved.includes(step)),
  });
  const removed = ledger.pending.flatMap((step) => (step.kind === "remove" ? step : []));
  const unseen = lostWins(ledger.known, after).filter((win) => !removed.some((each) => isSameWin(win, each)));
  const lost = [...lostWins(mine, after), ...unseen];
  return lost.filter((win, index) => lost.findIndex((each) => isSameWin(win, each)) === index);
}

/**
 * For a change that came from the server, and not from this device's user.
 * @param {Game} before
 * @param {Game} after
 * @param {string} [cause] A sentence, if the server gave one.
 * @returns {string[]}
 */
export function losses(before, after, cause) {
  const lost = lostWins(before, after);
  const incomplete = lost.filter(
    ({ cells, round, prize }) => !completedOn(cells, callsIn(after, round), [prize])[prize],
  );
  /** @type {(wins: typeof lost, why: string) => string[]} */
  const withdrawn = (wins, why) =>
    wins.length ? [`${cause ?? why} Ya no consta: ${winsNamed(wins, after.round)}.`] : [];
  return [
    ...withdrawn(incomplete, "Otro dispositivo ha cambiado las bolas."),
    ...withdrawn(
      lost.filter((win) => !incomplete.includes(win)),
      after.tickets
        ? "Se ha anulado un cartón, o bien otro dispositivo ha quitado un premio o una de sus bolas."
        : "Otro dispositivo ha quitado un premio, o deshizo una de sus bolas.",
    ),
    ...before.awards.flatMap(({ round, prize, serials }) => {
      const { wins, award } = contest(after, round, prize);
      const kept = serials.filter((serial) => wins.some((win) => win.serial === serial));
      if (kept.join() === (award?.serials ?? []).join()) return [];
      const what = `el premio de ${lower(prize)} de la ronda ${round}`;
      return award
        ? `Otro dispositivo ha cambiado ${what}: consta entregado ${toCards(award.serials)}. Si no es lo que queréis, reábrelo en «Premios».`
        : `Otro dispositivo ha reabierto ${what}.`;
    }),
  ];
}
