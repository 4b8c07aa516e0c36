// What has been typed for a new game. It is stored until the game exists, so a reload loses nothing.

import { signal } from "@preact/signals";
import { DEFAULT_PRIZES, type Prize } from "../../shared/prizes";
import type { ShapeName } from "../../shared/shapes";
import * as storage from "../../shared/storage";

export interface Draft {
  title: string;
  /** What the game is played with: the site's list, the numbers 1 to 90, or the organiser's list. */
  source: "site" | "numbers" | "own";
  situations: string;
  /** How many people are expected, as it was typed. */
  room: string;
  prizes: Prize[];
  /** Absent until the organiser picks one. */
  shape?: ShapeName;
  /** The cells of the prize «figura», and the card on which they were chosen. */
  figure?: { shape: ShapeName; cells: number[] };
}

const KEY = "gameDraft";
const BLANK: Draft = { title: "", source: "site", situations: "", room: "20", prizes: DEFAULT_PRIZES };

/** Whether another game has just been copied into the draft, so that its form should take the focus. */
export const wasCopied = signal(false);

export const draft = (): Draft => ({ ...BLANK, ...storage.readJson<Partial<Draft>>(KEY) });

export const editDraft = (edit: Partial<Draft>) => storage.writeJson(KEY, { ...draft(), ...edit });

export const clearDraft = () => storage.writeJson(KEY, null);

/** Opens the form for a new game, filled in from another game. */
export function copyToNewGame(copied: Partial<Draft>) {
  storage.writeJson(KEY, { ...copied, source: "own" });
  wasCopied.value = true;
  location.hash = "partidas";
}
