// «Borrar mis datos»: every card that this device holds, what is on it, and what came of erasing it.

import { useLayoutEffect } from "preact/hooks";
import { Dialog } from "../../shared/dialog";
import { describe, nameOf } from "../held-text";
import { closeDialog } from "../open-dialog";
import { type Card, hasPersonalData } from "../state/card";
import { clearErasure } from "../state/personal-data";
import { allCards } from "../state/store";
import { sync } from "../state/sync";
import { erasureStatus, keptCards, offerToErase } from "./erasing";
import "./recovery.css";

export function EraseDialog({ firstId }: { firstId?: string }) {
  // Another device may have added a name since an earlier erasure, so each card is read again.
  useLayoutEffect(() => {
    for (const { id } of keptCards()) {
      clearErasure(id);
      sync({ pull: id });
    }
  }, []);

  // The card that the player came from, then the diplomas, then the rest; within each, the newest first.
  const rank = (card: Card) => 2 * Number(card.id === firstId) + Number(card.sungMarks !== null);
  const cards = keptCards()
    .reverse()
    .sort((a, b) => rank(b) - rank(a));
  return (
    <Dialog id="erase-dialog" title="Borrar mis datos" focusTitle onClose={closeDialog}>
      <ul class="ledger" id="erase-list" aria-live="polite">
        {cards.map((card) => (
          <Row key={card.id} card={card} />
        ))}
      </ul>
      {cards.length > 1 && (
        <div class="actions">
          <button
            type="button"
            class="button primary"
            id="erase-all"
            onClick={() => offerToErase(allCards())}
          >
            Borrar de todos estos cartones
          </button>
        </div>
      )}
      <p class="hint">
        Aquí salen solo los cartones de este navegador. Si tu nombre está en otro, como el diploma de un bingo
        en papel, abre su enlace privado o <a href="/privacidad">pídenos que lo borremos</a>.
      </p>
    </Dialog>
  );
}

const Row = ({ card }: { card: Card }) => (
  <li>
    <b class="sentence">{describe(card)}</b>
    {card.erasure !== "done" && <p>{personalData(card)}</p>}
    {card.erasure ? (
      <p class="notice">{erasureStatus(card)}</p>
    ) : (
      <button
        type="button"
        class="button"
        aria-label={`Borrar de este cartón: ${nameOf(card)}`}
        onClick={() => offerToErase([card])}
      >
        Borrar de este cartón
      </button>
    )}
  </li>
);

function personalData(card: Card) {
  if (!hasPersonalData(card)) return "Que sepamos aquí, no tiene nombre, correo ni grupo.";
  const nick = card.nick || card.unsentNick;
  const parts = [
    nick && `el nombre «${nick}»`,
    (card.feminine || card.unsentFeminine) && "el título en femenino",
    card.hasEmail && "un correo",
    card.group && `tu alias en «${card.group.name}»`,
  ];
  return `Tiene ${new Intl.ListFormat("es").format(parts.flatMap((part) => part || []))}.`;
}
