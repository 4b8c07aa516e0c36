// The card for a game with a list: the recommended one with a line of forecast, and the others on request.

import { useSignal } from "@preact/signals";
import type { Prize } from "../../shared/prizes";
import type { Shape } from "../../shared/shapes";
import { namedFigures } from "../figures/figures";
import { listed, lower } from "../rules/wording";
import { type Evening, forecast } from "./forecast";
import type { Draft } from "./game-draft";
import { withThousands } from "./numbers";
import { PrizeChoice } from "./prize-choice";
import { Picture, ShapeChoice } from "./shape-choice";

interface Props {
  typed: Draft;
  evening: Evening;
  shape: Shape;
  edit: (change: Partial<Draft>) => void;
}

/** The draft's prizes and figure, as far as this card can take them. */
export function prizesOn(shape: Shape, typed: Draft): { prizes: Prize[]; figure: number[] } {
  const prizes = typed.prizes.filter((prize) => shape.figures || prize !== "figure");
  if (!prizes.includes("figure")) return { prizes, figure: [] };
  return {
    prizes,
    figure: typed.figure?.shape === shape.name ? typed.figure.cells : namedFigures(shape)[0].cells,
  };
}

export function CardChoice({ typed, evening, shape, edit }: Props) {
  const played = prizesOn(shape, typed);
  // Forecasting every prize of every card is the dearest thing on the page, so it waits until it is asked for.
  const wasOpened = useSignal(false);
  return (
    <>
      <div class="card-summary">
        <Picture shape={shape} />
        <label class="room" for="room">
          {shape.rows}×{shape.columns} para unas{" "}
          <input
            id="room"
            inputMode="numeric"
            autocomplete="off"
            maxLength={6}
            value={typed.room}
            onInput={(event) => edit({ room: event.currentTarget.value })}
          />{" "}
          personas
        </label>
        <p class="hint" id="card-forecast" role="status">
          {inOneLine(shape, evening, played.prizes, played.figure)}
        </p>
      </div>
      <details class="field" id="card-options" onToggle={() => (wasOpened.value = true)}>
        <summary>Otro cartón u otros premios</summary>
        <fieldset>
          <legend class="unseen">Cartón</legend>
          {wasOpened.value && (
            <ShapeChoice
              evening={evening}
              prizes={typed.prizes}
              chosen={shape.name}
              onChoose={(name) => edit({ shape: name })}
            />
          )}
          <span class="hint">El tamaño del cartón no se puede cambiar después.</span>
        </fieldset>
        <PrizeChoice
          shape={shape}
          {...played}
          onChoose={({ prizes = typed.prizes, figure }) =>
            edit({ prizes, figure: figure ? { shape: shape.name, cells: figure } : typed.figure })
          }
        />
      </details>
    </>
  );
}

function inOneLine(
  shape: Shape,
  { squares, bears, people }: Evening,
  prizes: Prize[],
  figure: number[],
): string {
  if (squares < shape.shortestList) return `Necesita ${shape.shortestList} frases o más.`;
  if (!people || !prizes.length) return "";
  const most = bears[shape.name] ?? people;
  if (most < people) return `Esta lista solo garantiza ${withThousands(most)} cartones distintos.`;
  const outlook = forecast(shape, squares, people, figure);
  const calls = prizes.map(
    (prize, index) => `${lower(prize)} hacia la ${index ? "" : "bola "}${outlook[prize].call}`,
  );
  return `Previsión: ${listed(calls)}.`;
}
