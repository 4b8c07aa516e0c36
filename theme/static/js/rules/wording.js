// How a bingo night's things are named, alike on every screen.

import { squaresOf } from "./game.js";
import { prizeInPlay } from "./podium.js";
import { NAMES } from "./prizes.js";
import { counted } from "./text.js";

/** @import {Game} from "./game.js" */
/** @import {Prize} from "./prizes.js" */
/** @import {Shape} from "./shapes.js" */

const MOST_LISTED = 6;

/** @param {Prize} prize */
export const lower = (prize) => NAMES[prize].toLowerCase();

/**
 * «1, 2 y 3», and no longer than can be read at a glance.
 * @param {(string | number)[]} items
 */
export function listed(items, most = MOST_LISTED) {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} más`] : items;
  return new Intl.ListFormat("es").format(shown.map(String));
}

/**
 * «al cartón 4», «a los cartones 4 y 7».
 * @param {number[]} serials
 */
export const toCards = (serials) =>
  `${serials.length > 1 ? "a los cartones" : "al cartón"} ${listed(serials)}`;

/**
 * @param {{round: number, prize: Prize, serial: number}[]} wins
 * @param {number} [current] The round that needs no naming.
 */
export const winsNamed = (wins, current) =>
  listed(
    wins.map(
      ({ round, prize, serial }) =>
        `${lower(prize)} del cartón ${serial}${round === current ? "" : ` (ronda ${round})`}`,
    ),
  );

/**
 * «línea: un jamón».
 * @param {Game} game
 * @param {Prize} prize
 */
export const atStake = ({ prizeNames }, prize) =>
  [lower(prize), prizeNames[prize]].filter(Boolean).join(": ");

/**
 * What is won: a prize that has been handed over keeps the name that it had.
 * @param {Game} game
 * @param {import("./podium.js").Contest} contest
 */
export const stakeOf = ({ prizeNames }, { prize, award }) => (award ? award.name : prizeNames[prize]);

/** @param {Game} game */
export function inPlay(game) {
  const prize = prizeInPlay(game);
  return prize ? `Jugamos para ${atStake(game, prize)}` : "Todos los premios están entregados";
}

/** @param {Game} game */
export const progress = ({ round, calls, situations }) =>
  calls.length ? `Ronda ${round} · ${calls.length}.ª bola de ${situations.length}` : `Ronda ${round}`;

/**
 * What a verdict was judged by.
 * @param {Pick<Game, "round" | "calls" | "situations">} game
 */
export function lastBall(game) {
  const { round, calls } = game;
  if (!calls.length) return `Ronda ${round}, sin ninguna bola`;
  return `Ronda ${round}. Última bola: el ${squaresOf(game)(calls[calls.length - 1]).face} (la ${calls.length}.ª)`;
}

/**
 * @param {string} time
 * @param {number} now
 */
export function ago(time, now) {
  const seconds = Math.max(1, Math.round((now - Date.parse(time)) / 1000));
  if (seconds < 90) return `hace ${seconds} s`;
  if (seconds < 90 * 60) return `hace ${Math.round(seconds / 60)} min`;
  if (seconds < 36 * 3600) return `hace ${Math.round(seconds / 3600)} h`;
  return `hace ${counted(Math.round(seconds / 86_400), "día", "días")}`;
}

/**
 * «la fila 2».
 * @param {Shape} shape
 * @param {number} line One of its `lines`, which are its rows, then its columns, then its diagonals.
 */
export function lineNamed({ lines, rows, columns }, line) {
  const index = lines.indexOf(line);
  if (index < rows) return `la fila ${index + 1}`;
  if (index < rows + columns) return `la columna ${index - rows + 1}`;
  return index === rows + columns ? "la diagonal que baja" : "la diagonal que sube";
}
