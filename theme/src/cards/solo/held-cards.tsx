// «Tus diplomas», and the other cards that this device holds.

import { longDate } from "../../shared/calendar";
import { nickOf, titleOf } from "../diploma/heading";
import { describe, nameOf } from "../held-text";
import { openDialog } from "../open-dialog";
import { offerToDiscard } from "../recovery/new-card";
import { play } from "../state/actions";
import { type Card, isFrozen, isVerified } from "../state/card";
import { allCards, currentCard } from "../state/store";
import { sync } from "../state/sync";
import "./held-cards.css";

/** The card as a whole takes the focus, since a second Enter on a cell would mark it. */
export const focusCard = () => document.querySelector<HTMLElement>("#card")?.focus();

export function HeldCards() {
  const held = allCards()
    .filter((card) => !card.discarded)
    .reverse();
  const currentId = currentCard()?.id;
  const diplomas = held.filter((card) => card.sungMarks);
  const others = held.filter((card) => !card.sungMarks && card.id !== currentId);
  return (
    <>
      <section class="sheet" id="diplomas" hidden={diplomas.length === 0} ref={scrollToIfLinked}>
        <h2>Tus diplomas</h2>
        <ul class="ledger" id="diploma-list">
          {diplomas.map((card) => (
            <Diploma key={firstId(card)} card={card} />
          ))}
        </ul>
      </section>
      <section class="sheet" id="set-aside" hidden={others.length === 0}>
        <h2>Tus otros cartones</h2>
        <ul class="ledger" id="set-aside-list">
          {others.map((card) => (
            <SetAside key={firstId(card)} card={card} />
          ))}
        </ul>
      </section>
    </>
  );
}

/** The browser looked for /#diplomas before the list was there. */
function scrollToIfLinked(section: HTMLElement | null) {
  if (location.hash === "#diplomas") section?.scrollIntoView();
}

const firstId = ({ id, formerIds }: Card) => formerIds[0] ?? id;

function Diploma({ card }: { card: Card }) {
  const date = longDate(card.sungAt ?? card.createdAt);
  const details = [nickOf(card), card.eventTitle, date, nameOf(card), !isVerified(card) && "sin verificar"];
  return (
    <li>
      <button type="button" class="filed" onClick={() => openDialog({ name: "diploma", cardId: card.id })}>
        <b>{titleOf(card)}</b> <span class="hint">{details.filter(Boolean).join(" · ")}</span>
      </button>
    </li>
  );
}

function SetAside({ card }: { card: Card }) {
  const resume = () => {
    play(card.id);
    sync({ pull: card.id });
    focusCard();
  };
  return (
    <li>
      <b class="sentence">{describe(card)}</b>
      <div class="lesser">
        {isFrozen(card) ? (
          <button
            type="button"
            class="link"
            onClick={() => openDialog({ name: "consolation", cardId: card.id })}
          >
            Ver su certificado
          </button>
        ) : (
          <button type="button" class="link" onClick={resume}>
            Jugar con este
          </button>
        )}
        <button type="button" class="link" onClick={() => offerToDiscard(card.id)}>
          Descartarlo
        </button>
      </div>
    </li>
  );
}
