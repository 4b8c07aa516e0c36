import { effect } from "@preact/signals";
import { desk } from "../state/desk";
import { sceneTracker } from "./current-scene";

export const tracker = sceneTracker();

/** Runs on every tab, so that the projector opens on a win that was just checked, and never repeats one. */
export function followScenes() {
  effect(() => {
    if (desk.value) tracker.follow(desk.value.game);
  });
}
