// A game's print options on this device, and sending its edits to the server.

import { effect } from "@preact/signals";
import { ApiError } from "../../shared/api";
import { site } from "../../shared/site";
import { trouble } from "../state/connection";
import { desk } from "../state/desk";
import { type SavedGame, savedGame, updateGame } from "../state/saved-games";
import { askServer, sync } from "../state/sync";
import {
  differing,
  fromQuery,
  optionsFault,
  type PrintOptions,
  standardOptions,
  toQuery,
} from "./print-options";
import { afterPause } from "./typing-pause";

const standardFor = ({ known }: SavedGame) => standardOptions(site.name, known);

const onServer = (saved: SavedGame): PrintOptions => ({
  ...standardFor(saved),
  ...fromQuery(saved.known.printOptions),
});

/** The server's options with this device's edits over them. */
export const chosenOptions = (saved: SavedGame): PrintOptions => ({
  ...onServer(saved),
  ...fromQuery(saved.printOptions),
});

export const faultInOptions = (saved: SavedGame): string =>
  optionsFault(chosenOptions(saved), standardFor(saved));

export function editOptions(gameId: string, edit: Partial<PrintOptions>) {
  updateGame(gameId, (saved) => ({
    ...saved,
    printOptions: toQuery({ ...fromQuery(saved.printOptions), ...edit }),
  }));
}

/** Runs on every tab, so that edits made offline go out whenever the connection comes back. */
export function keepPrintOptionsSaved() {
  effect(() => {
    const open = desk.value;
    if (open?.saved.printOptions && !trouble(open.game.id)) return afterPause(() => save(open.game.id));
    return undefined;
  });
}

/** Sends this device's edits over what the server has now. After a failure they stay, for the next try. */
async function save(gameId: string) {
  await sync(gameId);
  const saved = savedGame(gameId);
  if (!saved?.printOptions || faultInOptions(saved)) return;
  try {
    await askServer(gameId, "PATCH", "", {
      printOptions: toQuery(differing(chosenOptions(saved), standardFor(saved))),
    });
  } catch (error) {
    if (error instanceof ApiError) return;
    throw error;
  }
  updateGame(gameId, (now) => ({
    ...now,
    printOptions: toQuery(differing(fromQuery(now.printOptions), onServer(now))),
  }));
}
