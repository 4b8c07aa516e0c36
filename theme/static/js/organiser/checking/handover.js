// Handing a prize over, alike from a verdict, the podium and the projector.

import { isUnvetted } from "../../rules/phones.js";
import { clean, length, MAX_NICK } from "../../rules/text.js";
import { stakeOf, toCards } from "../../rules/wording.js";
import { button } from "../../ui/dom.js";
import * as gameStore from "../state/game-store.js";
import { record, scene } from "../state/open-game.js";
import { drawLot, showLots } from "./lots.js";

/** @import {Game} from "../../rules/game.js" */
/** @import {Contest} from "../../rules/podium.js" */

/**
 * @param {Game} game
 * @param {Contest} contest As its user sees it.
 * @param {number[]} serials None reopens the prize.
 * @param {number[]} [among]
 */
export function handOver(game, contest, serials, among) {
  const { round, prize, award } = contest;
  const name = stakeOf(game, contest);
  record(game.id, round, { kind: "award", prize, serials, replaces: award?.serials ?? [], among, name });
  // The desk shows a winner's name beside the button, and the projector doesn't.
  if (scene()?.tab !== "proyector") vetNames(game, round, serials);
}

/**
 * Lets the names that these guests typed reach the projector.
 * @param {Game} game
 * @param {number} round
 * @param {number[]} serials
 */
export function vetNames(game, round, serials) {
  for (const serial of serials.filter((each) => isUnvetted(game, round, each))) {
    const label = gameStore.card(game, serial)?.label;
    if (label) record(game.id, round, { kind: "name", label });
  }
}

/**
 * One for a clear winner, two for a tie, and none if there is nothing to hand over.
 * @param {Game} game
 * @param {Contest} contest
 */
export function handoverButtons(game, contest) {
  const serials = contest.winners.map(({ serial }) => serial);
  if (contest.award || !serials.length) return [];
  const give = () => handOver(game, contest, serials);
  if (serials.length === 1) return [button(`Entregar ${toCards(serials)}`, give, "button primary")];
  const settle = () => {
    const winner = drawLot(serials);
    if (scene()?.tab !== "proyector") showLots(serials, winner);
    handOver(game, contest, [winner], serials);
  };
  return [button("Sortear entre ellos", settle, "button primary"), button("Repartir el premio", give)];
}

/**
 * @param {Game} game
 * @param {{round: number, serial: number, player: string | null}} win
 * @param {string} typed Blank for no name.
 * @returns {string} Why it can't be taken, or nothing.
 */
export function nameWinner(game, { round, serial, player: before }, typed) {
  const [player, label] = [clean(typed), gameStore.card(game, serial)?.label];
  if (length(player) > MAX_NICK)
    return `El nombre admite ${MAX_NICK} caracteres como mucho y tiene ${length(player)}.`;
  if (!label) return "Este dispositivo aún no tiene ese cartón. Repite cuando haya conexión.";
  if (player !== (before ?? "")) record(game.id, round, { kind: "name", label, player });
  return "";
}
