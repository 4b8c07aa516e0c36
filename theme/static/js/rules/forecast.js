// How long a game will last, by playing it many times.

/** @import {Prize} from "./prizes.js" */

/** @typedef {{call: number, tied: number}} Outlook The median call of the first win, and the share that are ties. */

const CARDS_TO_PLAY = 200_000;

/**
 * The same question always gets the same answer, so the figures don't dance while someone types.
 * @param {number} squares
 * @param {number} cards
 * @returns {Record<Prize, Outlook>}
 */
export function forecast(squares, cards) {
  const chance = seeded(1);
  // Calls come in a random order, so a card may as well hold six random positions in that order.
  const positions = Array.from({ length: squares }, (_, index) => index + 1);
  const evenings = Math.min(2000, Math.max(60, Math.round(CARDS_TO_PLAY / cards)));
  const games = Array.from({ length: evenings }, () => play(positions, cards, chance));
  const [line, twoLines, bingo] = [0, 1, 2].map((prize) => ({
    call: games.map((game) => game[prize].call).sort((a, b) => a - b)[evenings >> 1],
    tied: games.filter((game) => game[prize].winners > 1).length / evenings,
  }));
  return { line, twoLines, bingo };
}

/**
 * @param {number[]} positions Shuffled in place.
 * @param {number} cards
 * @param {() => number} chance
 */
function play(positions, cards, chance) {
  const firsts = [0, 1, 2].map(() => ({ call: Infinity, winners: 0 }));
  /** @param {number} cell */
  const draw = (cell) => {
    const pick = cell + Math.floor(chance() * (positions.length - cell));
    [positions[cell], positions[pick]] = [positions[pick], positions[cell]];
    return positions[cell];
  };
  for (let card = 0; card < cards; card++) {
    const [a, b, c] = [0, 2, 4].map((cell) => Math.max(draw(cell), draw(cell + 1)));
    const [soonest, latest] = [Math.min(a, b, c), Math.max(a, b, c)];
    [soonest, a + b + c - soonest - latest, latest].forEach((call, prize) => {
      if (call < firsts[prize].call) firsts[prize] = { call, winners: 1 };
      else if (call === firsts[prize].call) firsts[prize].winners++;
    });
  }
  return firsts;
}

/**
 * Like Math.random, from a linear congruential generator.
 * @param {number} state
 */
const seeded = (state) => () => {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return state / 2 ** 32;
};
