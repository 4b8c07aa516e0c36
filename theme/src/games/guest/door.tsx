// Before the guest has a card: which game it is, and their name.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { ErrorText, useSubmit } from "../../shared/form";
import { isConnected } from "./following";
import { newest } from "./held-back";
import * as store from "./store";
import { doorError, takeTicket } from "./ticket";
import { ticketRequest, type Visit } from "./visit";
import "./door.css";

export function Door({ visit }: { visit: Visit }) {
  const { game, live } = visit;
  const name = useSignal(ticketRequest(visit)?.name ?? "");
  const { form } = useSubmit(() => takeTicket(name.value));
  // A request that is under way may have taken the last ticket, so its form stays.
  const isOpen = Boolean(game && (live?.phonesOpen || ticketRequest(visit)));
  // A refusal such as «no quedan cartones» would be untrue by the time the door opens again.
  useEffect(() => {
    if (!isOpen) doorError.value = "";
  }, [isOpen]);
  return (
    <section class="sheet door" id="door">
      <p class="kicker">Ventanilla de cartones</p>
      <h1 id="door-title" dir="auto">
        {live?.title ?? "Tu cartón, en el móvil"}
      </h1>
      <p class="notice" id="door-news" role="status">
        {news(visit, isOpen)}
      </p>
      {isOpen && (
        <form id="door-form" {...form}>
          <p class="field">
            <label for="guest-name">¿Cómo te llamas?</label>
            <input
              id="guest-name"
              required
              autocomplete="nickname"
              autocapitalize="words"
              enterkeyhint="go"
              dir="auto"
              aria-describedby="door-hint"
              value={name.value}
              onInput={(event) => (name.value = event.currentTarget.value)}
            />
          </p>
          <ErrorText id="door-error" text={doorError.value} />
          <p class="actions">
            <button type="submit" class="button primary">
              Dame un cartón
            </button>
          </p>
          {Boolean(newest(visit)?.calls.length) && !live?.lateEntry && (
            <p id="door-late">Esta ronda ya ha empezado: jugarás desde la siguiente.</p>
          )}
          <p class="hint" id="door-hint">
            Vale un mote. Lo ve quien organiza; la sala, solo si ganas y se le da el visto bueno. Puedes
            borrarlo cuando quieras. <a href="/privacidad">Privacidad</a>.
          </p>
        </form>
      )}
      {game && !isOpen && (
        <a class="button" id="door-watch" href={`/p/${store.gameId()}`}>
          Ver las bolas
        </a>
      )}
      {game && (
        <p class="centred">
          <a id="door-paper" href={`/p/${store.gameId()}#mi-carton`}>
            Tengo cartón de papel: seguirlo aquí
          </a>
        </p>
      )}
      {!store.gameId() && <GamesPlayed />}
    </section>
  );
}

function GamesPlayed() {
  const ids = store.gamesPlayed();
  if (ids.length === 0) return null;
  return (
    <p class="actions" id="door-games">
      {ids.map((id) => (
        <a key={id} class="button" href={`#game=${id}`}>
          {store.visit(id).game?.title ?? id}
        </a>
      ))}
    </p>
  );
}

function news({ game, ended }: Visit, isOpen: boolean) {
  if (!store.gameId()) return "Escanea el código QR que enseña quien organiza la partida.";
  if (ended === "gone") return "No consta esta partida: no existe, ha caducado o la han borrado.";
  if (ended === "void") return "Tu cartón está anulado.";
  if (!isConnected.value) return "Sin conexión con el servidor. Lo seguimos intentando.";
  if (!game) return "Buscando la partida…";
  return isOpen ? "" : "Ahora mismo no se dan cartones para el móvil. Si vuelve a haber, te lo diremos aquí.";
}
