import { signal } from "@preact/signals";
import { counted } from "../../shared/text";
import type { Game } from "../rules/game";

/** Whether the form for the cards in play is open. */
export const isNotingCards = signal(false);

export const InPlayButton = ({ game }: { game: Game }) => (
  <button type="button" class="link" id="cards-in-play" onClick={() => (isNotingCards.value = true)}>
    {game.handedOut
      ? `${counted(game.paperInPlay, "cartón", "cartones")} de papel en juego`
      : "Anotar los cartones vendidos"}
  </button>
);
