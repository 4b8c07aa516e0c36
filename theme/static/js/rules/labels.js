// A printed card's label, read as bingo/rules/labels.py reads it.

const MAX_TYPED_BYTES = 32;
const SEPARATORS = /[\p{White_Space}\p{Pd}\u2212]+/u;
const LABEL = /^0*([1-9]\d*) ([\dA-HJKMNP-TV-Z]{4})([\dA-HJKMNP-TV-Z]{4})$/;

/**
 * @param {string} typed
 * @returns {string | null} The label as it is printed, or null if it is malformed.
 */
export function readLabel(typed) {
  if (new TextEncoder().encode(typed).length > MAX_TYPED_BYTES) return null;
  const [serial = "", ...code] = typed.split(SEPARATORS).filter(Boolean);
  const folded = `${serial} ${code.join("")}`
    .replace(/[a-z]/g, (letter) => letter.toUpperCase())
    .replace(/O/g, "0")
    .replace(/[IL]/g, "1");
  return LABEL.exec(folded)?.slice(1).join("-") ?? null;
}

/** @param {string} label */
export const serialOf = (label) => Number.parseInt(label, 10);

/**
 * Ranges of serials as people write them: «1-85, 90», «del 1 al 85 y 90».
 * @param {string} typed
 * @returns {[number, number][] | null} Null if they can't be read.
 */
export function readRanges(typed) {
  /** @type {[number, number][]} */
  const ranges = [];
  for (const part of typed.split(/[,;]|\by\b/i).filter((each) => each.trim())) {
    const [, first, last = first] =
      /^\s*(?:d?el )?(\d{1,6})(?:\s*(?:\p{Pd}|al?)\s*(\d{1,6}))?\s*$/iu.exec(part) ?? [];
    if (!(Number(first) >= 1 && Number(first) <= Number(last))) return null;
    ranges.push([Number(first), Number(last)]);
  }
  return ranges;
}

/** @param {[number, number][]} ranges */
export const writeRanges = (ranges) =>
  ranges.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(", ");
