// The form for the cards that were sold or handed out for a round.

import { useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import { Dialog } from "../../shared/dialog";
import { ErrorText } from "../../shared/form";
import { counted } from "../../shared/text";
import { shutOutWarning } from "../organiser/status-text";
import type { HandedOut } from "../rules/cards-in-play";
import { difference, type Range, readRanges, union, writeRanges } from "../rules/ranges";
import type { Desk } from "../state/desk";
import { handOut, printedIn } from "./hand-out";
import { isNotingCards } from "./in-play-button";

const NONE = "Ninguno";
const MOST_RANGES = 1000;

export function InPlayDialog(open: Desk) {
  const { game, batches } = open;
  // The note replaces what was on screen when the form opened, whatever other devices have noted since.
  const [seen] = useState(game.handedOut);
  const typed = useSignal(seen ? writeRanges(seen) || NONE : "");
  const error = useSignal("");
  const ranges = read(typed.value);
  const printed = batches.map(({ first, last }): Range => [first, last]);
  const lastPrinted = Math.max(...printed.map(([, last]) => last));
  /** «1-1200» for «1-120» would put every unsold card in play. A device that lacks a batch can't tell. */
  const overshoots = (chosen: Range[]) =>
    batches.length === game.batches.length && chosen.some(([, last]) => last > lastPrinted);
  const close = () => (isNotingCards.value = false);

  function save(chosen: HandedOut | undefined) {
    if (chosen === undefined)
      error.value = "Escribe números y tramos de menor a mayor, con comas: «1-120, 133».";
    else if (chosen && chosen.length > MOST_RANGES) error.value = `Caben ${MOST_RANGES} tramos como mucho.`;
    else if (chosen && overshoots(chosen))
      error.value = `El último cartón de papel es el ${lastPrinted}. Corrige lo que pasa de ahí.`;
    else {
      handOut(open, game.round, { ranges: chosen, replaces: seen });
      close();
    }
  }

  const unprinted = ranges ? difference(ranges, printed) : [];
  return (
    <Dialog id="selling" title="Cartones en juego" onClose={close}>
      <form
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          save(read(typed.value));
        }}
      >
        <div class="field">
          <label for="handed-out">Vendidos o repartidos para la ronda {game.round}</label>
          <input
            id="handed-out"
            autocomplete="off"
            autofocus
            enterkeyhint="done"
            placeholder="Por ejemplo: 1-120, 133, 200-260"
            aria-describedby="handed-out-count"
            value={typed.value}
            onInput={({ currentTarget }) => {
              typed.value = currentTarget.value;
              error.value = "";
            }}
          />
        </div>
        <p id="handed-out-count" role="status">
          <b>
            {ranges === undefined
              ? "…"
              : `En juego: ${printedIn(ranges, open)} de ${counted(game.printed, "cartón", "cartones")}.`}
          </b>{" "}
          {unprinted.length > 0 && `No existen en papel: ${writeRanges(unprinted)}.`}
        </p>
        <p class="hint">
          Los cartones de papel que no anotes no pueden ganar; los de móvil juegan siempre. La ronda siguiente
          empieza con los mismos.
        </p>
        <p class="notice" role="alert">
          {shutOutWarning(open)}
        </p>
        <ErrorText id="handed-out-error" text={error.value} />
        <div class="actions">
          <button type="submit" class="button primary">
            Guardar
          </button>
          <button type="button" class="button" onClick={() => save(null)}>
            Juegan todos
          </button>
        </div>
      </form>
    </Dialog>
  );
}

/** An empty field is every card. Undefined if it can't be read. */
function read(typed: string): HandedOut | undefined {
  if (!typed.trim()) return null;
  if (typed.trim().toLowerCase() === NONE.toLowerCase()) return [];
  const ranges = readRanges(typed);
  return ranges?.length ? union(ranges) : undefined;
}
