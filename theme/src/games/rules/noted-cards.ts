// What a seller is told once the server has their note of the cards in play.

import { areSame, type Note, onlyAdds, soldIn } from "./cards-in-play";
import type { Game } from "./game";
import type { Notice } from "./losses";
import { difference, writeRanges } from "./ranges";

/** Nothing, if `game` has the cards that they would expect. */
export function noticesAfter(note: Note & { round: number }, { round, handedOut }: Game): Notice[] {
  if (!handedOut) return [];
  const playing = writeRanges(handedOut) || "ninguno";
  const ranges = difference(soldIn(note), handedOut);
  if (note.round < round && ranges.length) {
    const text =
      `Lo que anotaste era para la ronda ${note.round}, que ya ha terminado. Para la ${round} han anotado ` +
      `otros cartones (${playing}), y de los tuyos se quedan fuera: ${writeRanges(ranges)}.`;
    return [{ text, leftOut: { round, ranges } }];
  }
  if (onlyAdds(note) || areSame(handedOut, note.ranges)) return [];
  return [{ text: `Otro dispositivo también ha anotado cartones. Con los de los dos, juegan: ${playing}.` }];
}
