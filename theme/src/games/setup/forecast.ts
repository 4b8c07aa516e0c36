// How long a game will last, and which card suits a room.
//
// Cards are drawn independently of each other, so everything follows from one card's chance of having made a
// prize after so many calls, which is worked out exactly. The cards of a strip share no number, so they never tie
// with each other. Taking their chances as independent all the same moves the forecast by less than a ball.

import { byPrize, type Figure, goal, type Prize } from "../../shared/prizes";
import { ALL_SHAPES, membersOf, type Shape, type ShapeName, sizeOf } from "../../shared/shapes";

export interface Outlook {
  /** The median call of the first win. */
  call: number;
  /** The chance that several cards share that win. */
  tied: number;
}

/** What the organiser has said about the evening before the game exists. */
export interface Evening {
  /** How long the list is; 0 until there is one. */
  squares: number;
  /** How many different cards the list gives in each shape, where the server has said. */
  bears: Partial<Record<ShapeName, number>>;
  /** How many are expected; 0 if the organiser hasn't said. */
  people: number;
}

/** The cards that are dealt from a list of phrases. */
export const LIST_SHAPES = ALL_SHAPES.filter(({ strip }) => strip === 1);

/** A prize that falls on this call or earlier is gone before the room has sat down. */
export const TOO_SOON = 4;

/** The outlook for each prize, with `cards` in play and a list of `squares` situations. */
export const forecast = (
  shape: Shape,
  squares: number,
  cards: number,
  figure?: Figure,
): Record<Prize, Outlook> =>
  byPrize((prize) => outlook(knownTermsOf(shape, prize, figure), squares, cards, shape.strip));

/**
 * The smallest card whose line lets the room sit down, since larger ones make the game longer. Failing that, the
 * one whose line lasts longest. Only shapes that give everybody a different card are considered.
 */
export function recommended({ squares, bears, people }: Evening): Shape | undefined {
  if (!people) return undefined;
  const shapes = LIST_SHAPES.filter(
    ({ name, shortestList }) => squares >= shortestList && (bears[name] ?? people) >= people,
  );
  const lineOf = (shape: Shape) => outlook(knownTermsOf(shape, "line", null), squares, people, 1).call;
  return shapes.find((shape) => lineOf(shape) > TOO_SOON) ?? shapes.sort((a, b) => lineOf(b) - lineOf(a))[0];
}

/** The cells that hold a situation on one card of this shape. Any other card of it has the same chances. */
export function typicalCard({ rows, columns, cells, situations, whole, free }: Shape): number {
  const isFull = situations + free.length === cells;
  return membersOf(whole)
    .filter((cell) =>
      isFull ? !free.includes(cell) : (2 * (cell + Math.floor(cell / columns))) % columns < situations / rows,
    )
    .reduce((mask, cell) => mask | (1 << cell), 0);
}

/** The chance of a tie, in words. */
export function ties(share: number): string {
  if (share < 0.03) return "casi sin empates";
  if (share > 0.6) return "lo normal es que haya empate";
  return `empate 1 de cada ${Math.round(1 / share)} veces`;
}

function outlook(terms: number[], squares: number, cards: number, strip: number): Outlook {
  const strips = Math.ceil(cards / strip);
  let [call, alone, waitingBefore] = [0, 0, 1];
  for (let calls = 1; calls <= squares; calls++) {
    const waiting = Math.max(0, 1 - chanceMade(terms, squares, calls)) ** (cards / strips);
    // One strip, or one card where there are none, makes it on this very call, and all the others have yet to.
    alone += strips * (waitingBefore - waiting) * waiting ** (strips - 1);
    if (!call && waiting ** strips <= 0.5) call = calls;
    waitingBefore = waiting;
  }
  return { call, tied: 1 - alone };
}

function chanceMade(terms: number[], squares: number, calls: number): number {
  let [chance, allCalled] = [0, 1];
  for (const [size, term] of terms.slice(0, calls + 1).entries()) {
    chance += term * allCalled;
    allCalled *= (calls - size) / (squares - size);
  }
  return chance;
}

const knownTerms = new Map<string, number[]>();

/** The terms take thousands of steps to work out, and a form asks for them at every keystroke. */
function knownTermsOf(shape: Shape, prize: Prize, figure: Figure): number[] {
  const key = `${shape.name} ${prize} ${prize === "figure" && figure}`;
  const terms = knownTerms.get(key) ?? termsOf(shape, prize, figure);
  knownTerms.set(key, terms);
  return terms;
}

/**
 * By inclusion and exclusion, a prize's chance is the sum, for each n, of the nth term times the chance that n
 * given situations have all been called. A choice of k sets weighs (-1)^(k - needs) × C(k - 1, needs - 1).
 */
function termsOf(shape: Shape, prize: Prize, figure: Figure): number[] {
  const { needs, sets } = goal(shape, prize, figure);
  const filled = typicalCard(shape);
  const terms = Array<number>(shape.situations + 1).fill(0);
  function choose(rest: number[], chosen: number, cells: number) {
    if (chosen >= needs) {
      const size = sizeOf(cells & filled);
      terms[size] = (terms[size] ?? 0) + (-1) ** (chosen - needs) * ways(chosen - 1, needs - 1);
    }
    for (const [index, set] of rest.entries()) choose(rest.slice(index + 1), chosen + 1, cells | set);
  }
  choose(sets, 0, 0);
  return terms;
}

const ways = (from: number, taken: number): number =>
  taken ? (ways(from - 1, taken - 1) * from) / taken : 1;
