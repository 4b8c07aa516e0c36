// Unsaved edits to a game's details. A field that hasn't been edited follows the game, and only edited fields
// are sent, so another device's changes to the rest stay.

import { byPrize, PRIZES, type Prize } from "../../shared/prizes";
import type { Game } from "../rules/game";

/** The form's fields. The one named after a prize says what is won with it. */
export interface Details extends Record<Prize, string> {
  title: string;
  sponsor: string;
  prizes: Prize[];
  /** The figure's. */
  cells: number[];
}

type Editable = Pick<Game, "title" | "sponsor" | "figure" | "prizes" | "prizeNames">;

export const detailsOf = ({ title, sponsor, figure, prizes, prizeNames }: Editable): Details => ({
  title,
  sponsor: sponsor ?? "",
  cells: figure ?? [],
  prizes,
  ...byPrize((prize) => prizeNames[prize] ?? ""),
});

/** Those of `edits` that say something else in `others`. */
export function stillEdited(edits: Partial<Details>, others: Partial<Details>): Partial<Details> {
  const known = new Map(Object.entries(others));
  return Object.fromEntries(
    Object.entries(edits).filter(
      ([field, value]) => JSON.stringify(value) !== JSON.stringify(known.get(field)),
    ),
  );
}

/** The body of the request that saves the edits. */
export function changesFor(game: Editable, edits: Partial<Details>) {
  const { title, sponsor, prizes, cells } = edits;
  const shown = { ...detailsOf(game), ...edits };
  const prizeNames = PRIZES.some((prize) => prize in edits) ? byPrize((prize) => shown[prize]) : undefined;
  return { title, sponsor, prizes, figure: cells, prizeNames };
}
