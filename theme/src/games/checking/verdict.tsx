// A verdict, large enough to be read at arm's length in a noisy hall.

import { NAMES } from "../../shared/prizes";
import { type Cells, type Game, squaresOf, type Win } from "../rules/game";
import { type Contest, contest, isTied } from "../rules/podium";
import { needed } from "../rules/prizes";
import { lastBall, listed, lower } from "../rules/wording";
import { Age } from "./age";
import type { Finding, Outcome } from "./check";
import { linesMade, Miniature } from "./miniature";
import "./verdict.css";

interface StampProps {
  ink: "good" | "wary" | "bad";
  words: string;
}

const REFUSALS = {
  bad_label: {
    ink: "wary",
    words: "Mal escrito",
    advice: "Escribe solo el número del cartón, como 42, o su código entero, como 42-7KQ3-M9XA.",
  },
  forged_label: {
    ink: "bad",
    words: "No coincide",
    advice:
      "Revisa cada carácter, que casi siempre es una errata. Si está bien copiado, ese cartón no es de esta partida.",
  },
  not_found: {
    ink: "bad",
    words: "No es nuestro",
    advice: "Ese número de cartón no se ha dado en esta partida, o está anulado.",
  },
  not_in_round: {
    ink: "wary",
    words: "Aún no juega",
    advice: "Ese móvil llegó con la ronda empezada: juega desde la siguiente.",
  },
  not_handed_out: {
    ink: "bad",
    words: "No está en juego",
    advice: "Ese cartón es de esta partida, pero no está entre los anotados para esta ronda.",
  },
  not_held: {
    ink: "wary",
    words: "Aquí no se puede comprobar",
    advice: "Este dispositivo no tiene ese cartón. Revisa el número, o repite cuando haya conexión.",
  },
} as const;

const MOST_NAMED = 6;

const Stamp = ({ ink, words }: StampProps) => (
  <p class="stamp" data-ink={ink}>
    {words}
  </p>
);

/** The words of an outcome's stamp. */
export function stampWords(outcome: Outcome, game: Game): string {
  if (outcome.kind !== "verdict") return outcome.kind === "waiting" ? "" : REFUSALS[outcome.error].words;
  const race = contest(game, game.round, outcome.prize);
  return stampFor(outcome, race, winToShow(outcome, race)).words;
}

export function OutcomeView({ outcome, game }: { outcome: Outcome; game: Game }) {
  if (outcome.kind === "waiting") return <p class="hint">Comprobando…</p>;
  if (outcome.kind === "verdict") return <VerdictView finding={outcome} game={game} />;
  const { advice, ...stamp } = REFUSALS[outcome.error];
  return (
    <>
      <Stamp {...stamp} />
      <p>{advice}</p>
    </>
  );
}

function VerdictView({ finding, game }: { finding: Finding; game: Game }) {
  const { verdict, prize, calls, calledAt, isCurrent } = finding;
  const race = contest(game, game.round, prize);
  const win = winToShow(finding, race);
  const { serial, cells } = race.claims.find((claim) => claim.serial === win?.serial) ?? verdict;
  return (
    <>
      <Stamp {...stampFor(finding, race, win)} />
      <div class="verdict-body">
        <Miniature game={win ? game : { ...game, calls }} cells={cells} prize={prize} />
        <div>
          <p class="verdict-card">Cartón {serial}</p>
          <p>{win ? howItWon(game, race, win, cells) : whatItLacks(game, finding)}</p>
          {win && !verdict.newWins.length && <CheckedBefore race={race} serial={serial} />}
        </div>
      </div>
      <p class="verdict-basis">
        {lastBall({ ...game, calls })}
        {calledAt && (
          <>
            , <Age time={calledAt} />
          </>
        )}
        .
      </p>
      {win?.serial === verdict.serial && !verdict.codeChecked && (
        <p class="notice" id="code-unseen">
          Comprobado solo por su número. Al entregar el premio, mira que el código del cartón acaba en{" "}
          <b>{verdict.label.slice(-4)}</b>.
        </p>
      )}
      {!isCurrent && (
        <p class="notice">Comprobado sin el servidor: vale si la última bola es la que ha oído la sala.</p>
      )}
      {!win && game.calls.length > calls.length && (
        <p class="notice">Han salido más bolas desde esta comprobación. Repítela.</p>
      )}
    </>
  );
}

/** The checked card's win. If that card then draws lots, the verdict passes to the card that wins them. */
function winToShow({ verdict }: Finding, { wins, winners, award }: Contest): Win | undefined {
  if (!verdict.won) return undefined;
  const drewLots = verdict.newWins.length && award?.among?.includes(verdict.serial);
  return drewLots ? winners[0] : wins.find(({ serial }) => serial === verdict.serial);
}

function stampFor(
  { verdict, prize }: Finding,
  { award, winners }: Contest,
  win: Win | undefined,
): StampProps {
  if (!win)
    return { ink: "bad", words: prize === "twoLines" ? "No son dos líneas" : `No es ${lower(prize)}` };
  if (!verdict.newWins.length)
    return { ink: "wary", words: award?.serials.includes(win.serial) ? "Ya premiado" : "Ya comprobado" };
  if (winners.includes(win)) return { ink: "good", words: `¡${NAMES[prize]}!` };
  return { ink: "wary", words: award ? "Ya entregado" : "Se le han adelantado" };
}

function whatItLacks(game: Game, { verdict, prize, calls }: Finding): string {
  const lacking = needed(verdict.cells, new Set(calls), prize, game.figure).map(squaresOf(game));
  if (lacking.length > MOST_NAMED)
    return `Le faltan ${lacking.length} ${game.shape === "3x9" ? "números" : "casillas"}.`;
  const named = lacking.map(
    ({ face, phrase }) => `el ${face}${phrase && lacking.length <= 2 ? ` («${phrase}»)` : ""}`,
  );
  return `${lacking.length > 1 ? "Le faltan" : "Le falta"} ${listed(named)}.`;
}

function howItWon(game: Game, { wins }: Contest, win: Win, cells: Cells): string {
  const lines = linesMade(game, cells, win.prize);
  const place = `puesto ${win.place}${isTied(win, wins) ? ", con empate" : ""}`;
  const late = win.call < game.calls.length ? ` Ya vamos por la ${game.calls.length}.ª.` : "";
  return `${lines ? `Completó ${lines}` : "Lo completó"} en la ${win.call}.ª bola: ${place}.${late}`;
}

function CheckedBefore({ race, serial }: { race: Contest; serial: number }) {
  const checkedAt = race.claims.find((claim) => claim.serial === serial)?.checkedAt;
  if (!checkedAt) return <p>Ya estaba comprobado.</p>;
  const time = new Date(checkedAt).toLocaleTimeString("es-ES", { timeStyle: "short" });
  return (
    <p>
      Consta comprobado desde las {time}, <Age time={checkedAt} />.
    </p>
  );
}
