// The prizes of a called game, from the file that the server reads too.

import { prizes } from "../../../functions/bingo/definitions.json";
import { maskOf, type Shape } from "./shapes";

export type Prize = keyof typeof prizes;

/** The indexes of the cells that win the prize «figura» in a round, if it has any. */
export type Figure = readonly number[] | null | undefined;

/** In the order in which they fall. */
export const PRIZES = Object.keys(prizes) as Prize[];

export const DEFAULT_PRIZES = PRIZES.filter((prize) => prizes[prize].byDefault);

/** A record with a value for every prize. */
export const byPrize = <T>(make: (prize: Prize) => T) =>
  Object.fromEntries(PRIZES.map((prize) => [prize, make(prize)])) as Record<Prize, T>;

export const NAMES = byPrize((prize) => prizes[prize].name);

/** A card wins the prize by filling any `needs` of these sets of cells. */
export function goal(shape: Shape, prize: Prize, figure: Figure): { needs: number; sets: number[] } {
  if (prize === "figure" && figure) return { needs: 1, sets: [maskOf(figure)] };
  const { lines } = prizes[prize];
  return lines === null ? { needs: 1, sets: [shape.whole] } : { needs: lines, sets: shape.lines };
}
