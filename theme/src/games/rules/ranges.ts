// Sets of serials, as ranges. Results are in order, and no two of their ranges touch.

export type Range = [first: number, last: number];

const RANGE = /^\s*(?:d?el )?(\d{1,6})(?:\s*(?:\p{Pd}|al?)\s*(\d{1,6}))?\s*$/iu;

/** Reads serials as people write them: «1-85, 90», «del 1 al 85 y 90». Null if they can't be read. */
export function readRanges(typed: string): Range[] | null {
  const ranges: Range[] = [];
  for (const part of typed.split(/[,;\n]|\by\b/i).filter((each) => each.trim())) {
    const [, first, last = first] = RANGE.exec(part) ?? [];
    if (!(Number(first) >= 1 && Number(first) <= Number(last))) return null;
    ranges.push([Number(first), Number(last)]);
  }
  return ranges;
}

export const writeRanges = (ranges: Range[]): string =>
  ranges.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(", ");

export const includes = (ranges: Range[], serial: number): boolean =>
  ranges.some(([first, last]) => first <= serial && serial <= last);

export function union(...sets: Range[][]): Range[] {
  const joined: Range[] = [];
  for (const [first, last] of sets.flat().sort((a, b) => a[0] - b[0])) {
    const before = joined.at(-1);
    if (before && first <= before[1] + 1) before[1] = Math.max(before[1], last);
    else joined.push([first, last]);
  }
  return joined;
}

export function difference(ranges: Range[], removed: Range[]): Range[] {
  const cuts = union(removed);
  return union(ranges).flatMap(([first, last]) => {
    const left: Range[] = [];
    let from = first;
    for (const [start, end] of cuts.filter(([start, end]) => start <= last && first <= end)) {
      if (from < start) left.push([from, start - 1]);
      from = end + 1;
    }
    return from <= last ? [...left, [from, last]] : left;
  });
}
