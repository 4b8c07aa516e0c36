import { rows } from "../rules/card";
import { isFrozen, isLocked } from "../state/card";
import { currentCard } from "../state/store";
import { Carton } from "./carton";
import { later } from "./loading";
import { Modes } from "./marking";
import { OpeningCover } from "./opening";

/** The card in play, and under it the ways to mark it. */
export function Table() {
  const card = currentCard();
  if (!card)
    return (
      <div class="carton placeholder">
        {rows([]).map((_, row) => (
          <div key={row} class="carton-row" />
        ))}
        <OpeningCover />
      </div>
    );
  return (
    <>
      <Carton card={card}>
        {isFrozen(card) && <ExpiredCover />}
        <OpeningCover />
      </Carton>
      {!card.sungMarks && !isFrozen(card) && !isLocked(card) && <Modes marks={card.marks} />}
    </>
  );
}

function ExpiredCover() {
  const ActionButton = later.value?.ActionButton;
  return (
    <div class="carton-void" id="expired">
      <p class="stamp">CADUCADO</p>
      <p>Un mes sin bingo. Algo te llevas.</p>
      <div>
        {ActionButton && <ActionButton action="open-consolation" look="button primary" />}
        {ActionButton && <ActionButton action="new-card" look="button" />}
      </div>
    </div>
  );
}
