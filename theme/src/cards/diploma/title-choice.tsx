// The title in the feminine, for whoever wants it.

import type { Card } from "../state/card";
import { setFeminine } from "../state/personal-data";
import { allCards } from "../state/store";
import { hasFeminineTitle, isFeminine } from "./heading";

export const TitleChoice = ({ card }: { card: Card }) =>
  hasFeminineTitle(card) ? (
    <label class="choice">
      <input
        type="checkbox"
        id="feminine"
        checked={isFeminine(card)}
        onChange={(event) => setFeminine(card.id, event.currentTarget.checked)}
      />
      Título en femenino
    </label>
  ) : null;

/** A new diploma starts as the last one that had the choice. Nothing else remembers it, so erasing that one ends it. */
export function followLastTitleChoice(card: Card) {
  const last = allCards()
    .filter((other) => other.id !== card.id && hasFeminineTitle(other))
    .at(-1);
  if (last && isFeminine(last) && hasFeminineTitle(card)) setFeminine(card.id, true);
}
