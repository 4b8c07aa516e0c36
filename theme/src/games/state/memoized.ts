/** Compares arrays and plain objects by what they hold, and anything else by identity. */
export function isAlike(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (Array.isArray(one) && Array.isArray(other))
    return one.length === other.length && one.every((item, index) => isAlike(item, other[index]));
  return isPlain(one) && isPlain(other) && isAlike(Object.entries(one), Object.entries(other));
}

const isPlain = (value: unknown): value is object => value?.constructor === Object;

/** Gives the last result again for as long as the arguments are alike. */
export function memoized<Values extends unknown[], Result>(work: (...values: Values) => Result) {
  let last: { values: Values; result: Result } | undefined;
  return (...values: Values): Result => {
    if (!last || !isAlike(last.values, values)) last = { values, result: work(...values) };
    return last.result;
  };
}
