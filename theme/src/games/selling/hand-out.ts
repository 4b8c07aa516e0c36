// Noting which paper cards are in play. It is a step like any other, so it works offline.

import { type HandedOut, isHandedOut, type Note, withNote } from "../rules/cards-in-play";
import type { Range } from "../rules/ranges";
import { type Desk, desk } from "../state/desk";
import { record } from "../state/sync";

/** Ranges may take in serials that were never printed, and those don't count. */
export const printedIn = (ranges: HandedOut, { batches }: Desk): number =>
  batches.flatMap(({ cards }) => [...cards.keys()]).filter((serial) => isHandedOut(ranges, serial)).length;

export function handOut(open: Desk, round: number, note: Note) {
  const count = printedIn(withNote(open.game.handedOut, note), open);
  record(open.game.id, round, { kind: "handOut", ...note, count });
}

/** Adds cards to a round's, whichever those are by then. */
export function putInPlay(ranges: Range[], round = desk.value?.game.round) {
  if (desk.value && round) handOut(desk.value, round, { ranges, replaces: [] });
}
