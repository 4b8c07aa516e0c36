// Which paper cards play in a round, and what happens when two devices note them at once.

import type { Game } from "./game";
import { difference, includes, type Range, union } from "./ranges";

/** Null is every card. */
export type HandedOut = Range[] | null;

/** A change to the cards in play. `replaces` is what its author saw. */
export interface Note {
  ranges: HandedOut;
  replaces: HandedOut;
}

export const isHandedOut = (ranges: HandedOut, serial: number): boolean =>
  !ranges || includes(ranges, serial);

export const areSame = (one: HandedOut, other: HandedOut): boolean =>
  JSON.stringify(one && union(one)) === JSON.stringify(other && union(other));

/** Whether the note takes no card out of play. */
export const onlyAdds = ({ ranges, replaces }: Note): boolean =>
  !ranges || (replaces !== null && !difference(replaces, ranges).length);

/** The cards that a note's author vouches for: those that they added, or their whole list if it is a fresh one. */
export const soldIn = (note: Note): Range[] =>
  difference(note.ranges ?? [], (onlyAdds(note) && note.replaces) || []);

/**
 * The cards in play once a note meets `theirs`, which another device may have changed meanwhile. Whoever only
 * added cards adds them to the other's list. Two fresh lists are two sellers', so the cards of both play.
 */
export function withNote(theirs: HandedOut, note: Note): HandedOut {
  const { ranges, replaces } = note;
  if (!ranges || areSame(theirs, replaces)) return ranges;
  if (!theirs) return onlyAdds(note) ? null : ranges;
  if (replaces && onlyAdds(note)) return union(theirs, difference(ranges, replaces));
  if (replaces && onlyAdds({ ranges: theirs, replaces })) return union(ranges, difference(theirs, replaces));
  return union(theirs, ranges);
}

/** How many paper cards played in a round, or null if nobody noted which. */
export function paperIn(
  game: Pick<Game, "round" | "handedOut" | "paperInPlay" | "pastPaperInPlay">,
  round: number,
): number | null {
  if (round < game.round) return game.pastPaperInPlay[round - 1] ?? null;
  return game.handedOut && game.paperInPlay;
}
