// The form that orders cards, with a forecast of the evening that they would make.

import { useEffect } from "preact/hooks";
import { invalid } from "../../shared/api";
import { ErrorText, useSubmit } from "../../shared/form";
import { LIMITS } from "../../shared/limits";
import { SHAPES } from "../../shared/shapes";
import { counted } from "../../shared/text";
import { toast } from "../../shared/toast";
import type { Game } from "../rules/game";
import { hasPhones } from "../rules/phones";
import type { Desk } from "../state/desk";
import { ForecastView } from "./forecast-view";
import { wholeNumber, withThousands } from "./numbers";
import { forgetOrder, hasArrived, orderBatch, wasSentHere } from "./orders";
import { perGame } from "./per-game";

const USUAL_BATCH = 50;
const USUAL_STRIPS = 20;
const MOST = LIMITS.batchCards;

/** Null until the organiser types over the suggested count. */
const typedCount = perGame<string | null>(null);
/** Kept for the game, since an order goes on when its tab is left. */
const ordering = perGame(false);

export function NewBatch({ game, saved, tickets, onDealt }: Desk & { onDealt: () => void }) {
  const [typed, isOrdering] = [typedCount(game.id), ordering(game.id)];
  const { strip } = SHAPES[game.shape];
  const usual = saved.room ?? (strip > 1 ? USUAL_STRIPS * strip : USUAL_BATCH);
  const suggested = game.printed || hasPhones(game) ? "" : String(Math.min(usual, MOST));
  const wanted = () => {
    const count = wholeNumber(typed.value ?? suggested);
    return count >= 1 && count <= MOST ? count : 0;
  };

  const submit = useSubmit(async () => {
    if (!wanted())
      throw invalid(`Escribe un número de cartones entre 1 y ${MOST}. Para más, crea otro lote.`);
    isOrdering.value = true;
    try {
      await orderBatch(game.id, wanted());
      typed.value = null;
      onDealt();
    } finally {
      isOrdering.value = false;
    }
  });

  // The server made an order whose reply was lost, and a later look at the game has shown its cards.
  const madeUnheard = !isOrdering.value && hasArrived(saved) ? saved.order : undefined;
  useEffect(() => {
    if (!madeUnheard) return;
    if (wasSentHere(madeUnheard) && madeUnheard.count === wanted()) typed.value = null;
    submit.setError("");
    toast(`Se perdió la respuesta, pero la partida tiene ya ${counted(game.printed, "cartón", "cartones")}.`);
    forgetOrder(game.id);
  });

  const paper = game.printed + (hasArrived(saved) ? 0 : wanted());
  // Until the first phone is in, the people who are expected and have no paper card count as phones.
  const phones = tickets.size || (game.phones ? Math.max(0, (saved.room ?? 0) - paper) : 0);
  return (
    <form class="sheet" id="new-batch" {...submit.form}>
      <h2 id="new-batch-title">{game.printed ? "Añade otro lote" : "Crea los cartones"}</h2>
      <label for="count">{game.printed ? "¿Cuántos?" : "¿Cuántos? Al menos uno por persona"}</label>
      <div class="inline-field">
        <input
          id="count"
          inputMode="numeric"
          autocomplete="off"
          aria-describedby="room-left"
          value={typed.value ?? suggested}
          onInput={(event) => (typed.value = event.currentTarget.value)}
        />
        <button class="button primary" id="deal" type="submit">
          Crear cartones
        </button>
      </div>
      <p class="hint" id="room-left">
        {strip > 1 ? inStrips(wanted(), strip) : roomLeft(game)}
      </p>
      {isOrdering.value && (
        <p class="working" id="dealing">
          <progress aria-label="Barajando" /> Barajando…
        </p>
      )}
      <ErrorText id="batch-error" text={submit.error} />
      {paper + phones > 0 && <ForecastView game={game} cards={paper + phones} />}
    </form>
  );
}

function inStrips(count: number, strip: number): string {
  const rule = "Cada tira de seis cartones lleva los 90 números.";
  if (!count) return rule;
  const [whole, rest] = [Math.floor(count / strip), count % strip];
  const parts = [
    whole && counted(whole, "tira", "tiras"),
    rest && counted(rest, "cartón suelto", "cartones sueltos"),
  ];
  return `Para ${counted(count, "persona", "personas")} como mucho: ${parts.filter(Boolean).join(" y ")}. ${rule}`;
}

/** How many more different cards the list is sure to give. */
function roomLeft({ bears, printed, phones, guests }: Game): string {
  // Phones take cards from the paper only if the list is short.
  const left = bears - printed - (bears < LIMITS.gameCards ? Math.max(phones, guests) : 0);
  if (left <= 0) return "La lista apenas da para más.";
  const room = `La lista da al menos para ${withThousands(left)}${printed ? " más" : ""}`;
  return left > MOST ? `${room}, en lotes de hasta ${MOST}.` : `${room}.`;
}
