// Tells the player about cards that were not discarded after all.

import { describe } from "../held-text";
import { openDialog } from "../open-dialog";
import { dismissRescue, play } from "../state/actions";
import type { Card } from "../state/card";
import { allCards } from "../state/store";
import "./rescued.css";

export const Rescued = () => (
  <div id="rescued" role="status">
    {allCards().map((card) => card.rescued && <RescueNotice key={card.id} card={card} />)}
  </div>
);

function RescueNotice({ card }: { card: Card }) {
  const why = card.sungMarks
    ? "se ha cantado en otro dispositivo"
    : "sigue en juego y podrías perder algo sin saberlo";
  const showDiploma = () => {
    dismissRescue(card.id);
    openDialog({ name: "diploma", cardId: card.id });
  };
  return (
    <div class="notice">
      <p>{`No hemos descartado el ${describe(card)}, porque ${why}.`}</p>
      <div class="lesser">
        <button type="button" class="link" onClick={card.sungMarks ? showDiploma : () => play(card.id)}>
          {card.sungMarks ? "Ver su diploma" : "Volver a ese"}
        </button>
        <button type="button" class="link" onClick={() => dismissRescue(card.id)}>
          Entendido
        </button>
      </div>
    </div>
  );
}
