// The last ball, and what came of a shout, which covers it.

import { Fragment } from "preact";
import { squaresOf } from "../rules/game";
import { listed, lower } from "../rules/wording";
import { isConnected } from "./following";
import type { Outcome, Seated } from "./visit";
import "./now-calling.css";

const RECENT_BALLS = 5;
const LONG_PHRASE = 60;
const CORRECT = {
  line: "Línea correcta",
  twoLines: "Dos líneas correctas",
  figure: "Figura correcta",
  bingo: "Bingo correcto",
};

export function NowCalling({ visit }: { visit: Seated }) {
  const { game, live, outcome } = visit;
  const recent = live.calls
    .slice(-1 - RECENT_BALLS)
    .reverse()
    .map(squaresOf(game));
  const last = recent.at(0);
  const earlier = recent.slice(1).map(({ face }) => face);
  const isWaitingForStream = visit.coming.some(({ play }) => play.calls.length > 0);
  return (
    <div class="now-calling">
      <p class="now-calling-head">
        <b id="progress">{`Ronda ${live.round}${last ? ` · ${live.calls.length}.ª bola` : ""}`}</b>{" "}
        {isConnected.value ? (
          <span id="earlier">{earlier.length > 0 && `Antes: ${earlier.join(" · ")}`}</span>
        ) : (
          <span id="earlier" class="error">
            Sin conexión
          </span>
        )}
      </p>
      <p class="call" id="ball" aria-live="polite">
        {last ? (
          // The key makes each ball a new element, so that it is animated and read out whole.
          <Fragment key={last.face}>
            <b class="ball" data-digits={last.face.length}>
              {last.face}
            </b>
            {last.phrase && (
              <span class={last.phrase.length > LONG_PHRASE ? "long" : undefined}>{last.phrase}</span>
            )}
          </Fragment>
        ) : (
          <span class="hint">
            {isWaitingForStream
              ? "Las bolas llegan en unos segundos, a la vez que en el directo."
              : `Aún no ha salido ninguna bola.${game.isOwn ? "" : " Esperar ya sabes."}`}
          </span>
        )}
      </p>
      <p class="outcome" id="outcome" role="alert">
        {outcome && <Verdict key={outcome.prize + outcome.kind} visit={visit} outcome={outcome} />}
      </p>
    </div>
  );
}

function Verdict({ visit, outcome }: { visit: Seated; outcome: Outcome }) {
  const { prize, kind, lacking = [], message } = outcome;
  const faces = lacking.map(squaresOf(visit.game)).map(({ face }) => `el ${face}`);
  const plural = faces.length > 1 ? "n" : "";
  const [stamp, words] = {
    true: [CORRECT[prize], "Consta en acta. Que se te oiga también."],
    late: [
      CORRECT[prize],
      `Pero llega${prize === "twoLines" ? "n" : ""} tarde: ese premio ya se ha entregado.`,
    ],
    false: ["No procede", `Para ${lower(prize)} te falta${plural} ${listed(faces, 4)}.`],
    removed: ["Sin efecto", "La organización ha quitado este premio. Habla con quien canta."],
    unanswered: [
      "Sin respuesta",
      `Vuelve a pulsar, o cántalo a viva voz y enseña tu código: ${visit.ticket.label}.`,
    ],
    refused: ["", message],
  }[kind];
  return (
    <>
      {stamp && <b class={stamp === CORRECT[prize] ? "stamp ink" : "stamp"}>{stamp}</b>}{" "}
      <span>
        {words}
        {/* The desk may be calling with no connection, and then the server lacks its last balls. */}
        {kind === "false" && (
          <small>{` Si ya ha${plural} salido, enseña tu cartón a quien canta: ${visit.ticket.label}.`}</small>
        )}
      </span>
    </>
  );
}
