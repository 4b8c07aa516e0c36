// The game that is open and the tab that is showing: what every panel draws from.

import { computed, signal } from "@preact/signals";
import type { Game, Ticket } from "../rules/game";
import { played } from "../rules/pending-steps";
import { type Batch, heldBatches, heldTickets } from "./held-cards";
import { type SavedGame, savedGame } from "./saved-games";

export const TABS = [
  "imprimir",
  "moviles",
  "cantar",
  "comprobar",
  "premios",
  "ajustes",
  "llave",
  "ayudantes",
  "proyector",
] as const;
export type Tab = (typeof TABS)[number];

export interface Desk {
  /** What the server last said, with this device's pending steps applied. */
  game: Game;
  saved: SavedGame;
  batches: Batch[];
  tickets: Map<number, Ticket>;
  tab: Tab;
}

/** Set from the page's address. */
export const opened = signal<{ id: string; tab: Tab } | null>(null);

export const desk = computed((): Desk | null => {
  const saved = opened.value && savedGame(opened.value.id);
  if (!opened.value || !saved) return null;
  const game = played(saved);
  return { game, saved, batches: heldBatches(game), tickets: heldTickets(game), tab: opened.value.tab };
});

/** Whether the open game was opened with the helpers' key, which only checks, names and hands over. */
export const isHelper = computed(() => Boolean(desk.value?.saved.isHelper));

export const tabLink = (id: string, tab: Tab) => `#game=${id}&tab=${tab}`;

/** The tabs that are in use while balls are coming out. */
export const isCallingTab = (tab: Tab | undefined) =>
  tab === "cantar" || tab === "comprobar" || tab === "proyector";

/** Calls `listener` at each change to the open game, whichever device made it. Opening a game is no change. */
export function onGameChange(listener: (game: Game, before: Game) => void) {
  let seen: Game | undefined;
  desk.subscribe((now) => {
    const before = seen;
    seen = now?.game;
    if (seen && before?.id === seen.id) listener(seen, before);
  });
}
