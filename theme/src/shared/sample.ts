/** Picks `count` different items. `chance` gives numbers as Math.random does. */
export function sample<T>(items: readonly T[], count: number, chance: () => number): T[] {
  const left = [...items];
  return Array.from({ length: count }, () => left.splice(Math.floor(chance() * left.length), 1)[0]);
}
