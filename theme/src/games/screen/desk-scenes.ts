import { effect } from "@preact/signals";
import type { Prize } from "../../shared/prizes";
import * as storage from "../../shared/storage";
import { SPIN } from "../checking/roulette";
import type { Game } from "../rules/game";
import { contest } from "../rules/podium";
import { desk } from "../state/desk";
import { sceneTracker } from "./current-scene";

/** The last roulette that began in this browser. It is stored for a projector that opens while it spins. */
interface Spin {
  gameId: string;
  prize: Prize;
  stopsAt: number;
}

export const tracker = sceneTracker();

function spinningIn(game: Game): Prize | undefined {
  const spin = storage.readJson<Spin>("spin");
  if (spin?.gameId !== game.id || spin.stopsAt < Date.now()) return undefined;
  return contest(game, game.round, spin.prize).award?.among && spin.prize;
}

/** Runs on every tab, so that the projector opens on a win that was just checked, and never repeats one. */
export function followScenes() {
  effect(() => {
    const game = desk.value?.game;
    if (game) tracker.follow({ ...game, spinning: spinningIn(game) });
  });
  effect(() => {
    const [scene, gameId] = [tracker.scene.value, desk.peek()?.game.id];
    if (gameId && scene.name === "lots")
      storage.writeJson("spin", { gameId, prize: scene.prize, stopsAt: Date.now() + SPIN } satisfies Spin);
  });
}
