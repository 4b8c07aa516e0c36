import { dayAndHour, longDate } from "../../shared/calendar";
import { nickOf, titleOf } from "../diploma/heading";
import { marked, SITUATIONS, serial } from "../rules/card";
import { play } from "../state/actions";
import { type Card, deadlineOf, isFrozen } from "../state/card";
import { privatePath } from "../state/links";

/** It opens by its private link, which works even in a browser that stores nothing. */
export function RecoveredCard({ card, leads }: { card: Card; leads: boolean }) {
  const number = `N.º ${serial(card.id)}`;
  const action = card.sungMarks ? "Ver el diploma" : isFrozen(card) ? "Abrir este" : "Jugar con este";
  function open() {
    if (!card.sungMarks) play(card.id);
    location.assign(privatePath(card));
  }
  return (
    <li>
      <div>
        <b>{card.sungMarks ? titleOf(card) : `${marked(card.marks)} de ${SITUATIONS}`}</b>
        <p class="hint">{[number, ...details(card)].filter(Boolean).join(" · ")}</p>
      </div>
      <button
        type="button"
        class={leads ? "button primary" : "button"}
        aria-label={`${action}: ${number}`}
        onClick={open}
      >
        {action}
      </button>
    </li>
  );
}

function details(card: Card) {
  const group = card.group && `en «${card.group.name}»`;
  if (card.sungAt) return [nickOf(card), card.eventTitle, longDate(card.sungAt), group];
  return [isFrozen(card) ? "caducado" : `hasta el ${dayAndHour(deadlineOf(card))}`, group];
}
