// The caller's tab: the last call and its controls, every square to tick, and the history.

import { useSignal } from "@preact/signals";
import { Boundary } from "../../shared/boundary";
import { counted } from "../../shared/text";
import { CheckPanel } from "../checking/check-panel";
import { type Game, squaresOf } from "../rules/game";
import { doorOf } from "../rules/phones";
import { progress } from "../rules/wording";
import { type Desk, tabLink } from "../state/desk";
import { CallItems, LastCall } from "./call-views";
import { drawOne, toggle, undoLast } from "./calls";
import { suspense } from "./suspense";
import { Countdown, PaceChoice, TimerSwitch } from "./timer-controls";
import { VoiceSwitch, VoiceWarning } from "./voice";
import { mayFallAsleep } from "./wake-lock";
import "./calling-tab.css";

/** A laptop's screen has room for this many squares with their phrases. */
const MOST_WITH_PHRASES = 48;
const DOOR_STATES = { open: "puerta abierta", full: "no caben más", closed: "puerta cerrada" };

export function CallingTab(desk: Desk) {
  const { game } = desk;
  return (
    <div class={`calling-tab night ${squaresOf(game)(1).phrase ? "" : "bare-numbers"}`}>
      <Boundary>
        <Controls {...desk} />
      </Boundary>
      <Boundary>
        <Board game={game} />
      </Boundary>
      <div class="beside-calling">
        <Boundary>
          <CheckPanel {...desk} />
        </Boundary>
      </div>
      <div class="after-calling">
        <VoiceWarning />
        <p class="notice" id="sleep-warning" hidden={!mayFallAsleep.value}>
          Aquí no podemos impedir que la pantalla se apague: quítale el bloqueo automático.
        </p>
        <section class="sheet">
          <h2>Lo que ha salido</h2>
          <ol class="ledger history" id="history">
            {game.calls.length ? <CallItems game={game} /> : <li class="hint">Nada todavía.</li>}
          </ol>
        </section>
      </div>
    </div>
  );
}

function Controls(desk: Desk) {
  const { game } = desk;
  const door = doorOf(game);
  return (
    <section class="sheet call-controls" aria-label="Cantar">
      <p class="kicker" id="progress">
        {progress(game)}
      </p>
      <LastCall id="last-call" game={game} />
      <div class="actions">
        <button class="button primary" id="draw" type="button" onClick={drawOne}>
          Sacar bola
        </button>
        <button class="button" id="undo" type="button" disabled={!game.calls.length} onClick={undoLast}>
          Deshacer
        </button>
        <a class="button" href={tabLink(game.id, "proyector")}>
          Proyector
        </a>
      </div>
      <div class="pace">
        <TimerSwitch id="timed" />
        <PaceChoice />
        <VoiceSwitch id="voice" class="choice" label="Cantar en voz alta" />
      </div>
      <Countdown id="countdown" />
      <p id="one-away">{suspense(desk)}</p>
      {door !== "off" && (
        <p id="phones-line">
          <a id="phones-summary" href={tabLink(game.id, "moviles")}>
            {counted(game.guests, "móvil", "móviles")}, {DOOR_STATES[door]}
          </a>
        </p>
      )}
      <p class="hint keys">
        Espacio, → o el mando sacan bola; ← la deshace. P arranca el automático, y P o Espacio lo paran.
      </p>
    </section>
  );
}

function Board({ game }: { game: Game }) {
  const [squareOf, called] = [squaresOf(game), new Set(game.calls)];
  const showsPhrases = useSignal(false);
  const isLong = game.situations.length > MOST_WITH_PHRASES && Boolean(squareOf(1).phrase);
  return (
    <section class="sheet desk-board">
      <div class="desk-board-head">
        <h2>Tablero</h2>
        <p class="hint">Si sacas las bolas de un bombo, o eliges tú, toca la que salga.</p>
        {isLong && (
          <label class="choice">
            <input
              type="checkbox"
              checked={showsPhrases.value}
              onChange={({ currentTarget }) => (showsPhrases.value = currentTarget.checked)}
            />
            Con frases
          </label>
        )}
      </div>
      <div
        class={isLong && !showsPhrases.value ? "squares compact" : "squares"}
        id="squares"
        data-shape={game.shape}
      >
        {game.situations.map(({ number }) => (
          <button
            key={number}
            type="button"
            class="square"
            title={squareOf(number).phrase || undefined}
            aria-pressed={called.has(number)}
            onClick={() => toggle(number, called.has(number))}
          >
            <b>{squareOf(number).face}</b> <span>{squareOf(number).phrase}</span>
          </button>
        ))}
      </div>
    </section>
  );
}
