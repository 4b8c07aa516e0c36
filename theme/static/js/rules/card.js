// A card's shape, its marks and what they earn. bingo/rules/card.py is the server's twin.

/** @typedef {0 | 1 | 2} Mark */
/** @typedef {{id: string, text: string}} Situation */

export const CLEAN = 0;
export const SUFFERED = 1;
export const CAUSED = 2;
export const COLUMNS = 4;
export const CELLS = 12;
export const SITUATIONS = 6;
export const PER_ROW = 2;

/**
 * @template T
 * @param {T[]} cells
 */
export const rows = (cells) => [0, 1, 2].map((row) => cells.slice(row * COLUMNS, (row + 1) * COLUMNS));

/**
 * Six different situations, two a row, leaving no column empty.
 * @template T
 * @param {T[]} pool
 * @param {() => number} chance Like Math.random.
 * @returns {(T | null)[]}
 */
export function deal(pool, chance) {
  const columns = [0, 1, 2, 3];
  const filled = [0, 1, 2].map(() => sample(columns, PER_ROW, chance));
  if (new Set(filled.flat()).size < COLUMNS) return deal(pool, chance);
  const drawn = sample(pool, SITUATIONS, chance);
  return filled.flatMap((row) => columns.map((column) => (row.includes(column) && drawn.pop()) || null));
}

/**
 * @template T
 * @param {T[]} items
 * @param {number} count
 * @param {() => number} chance
 */
export function sample(items, count, chance) {
  const left = [...items];
  return Array.from({ length: count }, () => left.splice(Math.floor(chance() * left.length), 1)[0]);
}

/** @param {Mark[]} marks */
export const marked = (marks) => marks.filter((mark) => mark !== CLEAN).length;

/** @param {Mark[]} marks */
export const lines = (marks) => rows(marks).filter((row) => marked(row) === PER_ROW).length;

/** @param {Mark[]} marks */
export const isBingo = (marks) => marked(marks) === SITUATIONS;

/** @param {Mark[]} marks */
export function honorific(marks) {
  const caused = marks.filter((mark) => mark === CAUSED).length;
  if (caused === 0) return "Resignado Sufridor";
  return caused <= 2 ? "Granujilla" : "Sinvergüenza";
}

/**
 * An id as it is printed.
 * @param {string} id
 */
export const serial = (id) => `${id.slice(0, 4)}-${id.slice(4)}`.toUpperCase();
