// How a bingo night's things are named, alike on every screen.

import { NAMES } from "../../shared/prizes";
import type { Shape } from "../../shared/shapes";
import { counted } from "../../shared/text";
import { type Game, type Prize, squaresOf } from "./game";
import { type Contest, prizeInPlay, type WinKey } from "./podium";

const MOST_LISTED = 6;

type Calling = Pick<Game, "round" | "calls" | "situations">;

export const lower = (prize: Prize): string => NAMES[prize].toLowerCase();

/** «1, 2 y 3», and no longer than can be read at a glance. */
export function listed(items: (string | number)[], most = MOST_LISTED): string {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} más`] : items;
  if (shown.length < 2) return shown.join();
  // With no Intl, whose first use holds a page up for longer than drawing it takes.
  const last = String(shown.at(-1));
  return `${shown.slice(0, -1).join(", ")} ${/^(h?[ií](?![ae])|i)/i.test(last) ? "e" : "y"} ${last}`;
}

/** «al cartón 4», «a los cartones 4 y 7». */
export const toCards = (serials: number[]): string =>
  `${serials.length > 1 ? "a los cartones" : "al cartón"} ${listed(serials)}`;

/** «línea del cartón 4». A win's round is named unless it is the `current` one. */
export const winsNamed = (wins: WinKey[], current?: number): string =>
  listed(
    wins.map(
      ({ round, prize, serial }) =>
        `${lower(prize)} del cartón ${serial}${round === current ? "" : ` (ronda ${round})`}`,
    ),
  );

/** «línea: un jamón». */
export const atStake = ({ prizeNames }: Pick<Game, "prizeNames">, prize: Prize): string =>
  [lower(prize), prizeNames[prize]].filter(Boolean).join(": ");

/** What is won. A prize that was handed over keeps the name that it had, and today's names are for today's round. */
export function stakeOf(
  game: Pick<Game, "round" | "prizeNames">,
  { round, prize, award }: Contest,
): string | undefined {
  if (award) return award.name;
  return round === game.round ? game.prizeNames[prize] : undefined;
}

export function inPlay(game: Pick<Game, "round" | "prizes" | "prizeNames" | "awards">): string {
  const prize = prizeInPlay(game);
  return prize ? `Jugamos para ${atStake(game, prize)}` : "Todos los premios están entregados";
}

/** The count for the hall, once someone has noted which paper cards play. */
export function cardsInPlay({
  handedOut,
  paperInPlay,
  guests,
}: Pick<Game, "handedOut" | "paperInPlay" | "guests">): string {
  if (!handedOut) return "";
  const paper = counted(paperInPlay, "cartón", "cartones");
  return guests ? `${paper} de papel en juego` : `${paper} en juego`;
}

export const progress = ({ round, calls, situations }: Calling): string =>
  calls.length ? `Ronda ${round} · ${calls.length}.ª bola de ${situations.length}` : `Ronda ${round}`;

/** What a verdict was judged by. */
export function lastBall(game: Calling): string {
  const { round, calls } = game;
  const last = calls.at(-1);
  if (!last) return `Ronda ${round}, sin ninguna bola`;
  return `Ronda ${round}. Última bola: el ${squaresOf(game)(last).face} (la ${calls.length}.ª)`;
}

export function ago(time: string, now: number): string {
  const seconds = Math.max(1, Math.round((now - Date.parse(time)) / 1000));
  if (seconds < 90) return `hace ${seconds} s`;
  if (seconds < 90 * 60) return `hace ${Math.round(seconds / 60)} min`;
  if (seconds < 36 * 3600) return `hace ${Math.round(seconds / 3600)} h`;
  return `hace ${counted(Math.round(seconds / 86_400), "día", "días")}`;
}

/** «la fila 2». A shape's `lines` are its rows, then its columns, then its diagonals. */
export function lineNamed({ lines, rows, columns }: Shape, line: number): string {
  const index = lines.indexOf(line);
  if (index < rows) return `la fila ${index + 1}`;
  if (index < rows + columns) return `la columna ${index - rows + 1}`;
  return index === rows + columns ? "la diagonal que baja" : "la diagonal que sube";
}
