// A card sings its bingo once it has six marks, whether the last came from a tap or from another device.

import { effect } from "@preact/signals";
import { sing } from "./actions";
import { canSing } from "./card";
import { allCards } from "./store";

/** The longest gap between the two halves of a double tap, in milliseconds. */
export const DOUBLE_TAP = 350;

export function singAll() {
  for (const { id } of allCards()) sing(id);
}

/** A bingo fixes the diploma's title, so it waits until the last tap can't turn into a double one. */
export const startSinging = () =>
  effect(() => {
    if (!allCards().some(canSing)) return;
    const timer = setTimeout(singAll, DOUBLE_TAP + 30);
    return () => clearTimeout(timer);
  });
