import { NAMES, PRIZES, type Prize } from "../../shared/prizes";
import type { Shape } from "../../shared/shapes";
import { FigureChoice } from "../figures/figure-choice";
import { namedFigures } from "../figures/figures";

interface Chosen {
  prizes: Prize[];
  figure: number[];
}

export function PrizeChoice({
  shape,
  prizes,
  figure,
  onChoose,
}: Chosen & { shape: Shape; onChoose: (change: Partial<Chosen>) => void }) {
  function set(prize: Prize, isOn: boolean) {
    const first = prize === "figure" && isOn && !figure.length && { figure: namedFigures(shape)[0].cells };
    onChoose({ prizes: PRIZES.filter((each) => (each === prize ? isOn : prizes.includes(each))), ...first });
  }
  return (
    <>
      <fieldset>
        <legend>Premios</legend>
        {PRIZES.filter((prize) => shape.figures || prize !== "figure").map((prize) => (
          <label key={prize} class="choice">
            <input
              type="checkbox"
              name="prizes"
              value={prize}
              checked={prizes.includes(prize)}
              onChange={(event) => set(prize, event.currentTarget.checked)}
            />{" "}
            {NAMES[prize]}
          </label>
        ))}
      </fieldset>
      {prizes.includes("figure") && (
        <FigureChoice shape={shape} figure={figure} onChoose={(cells) => onChoose({ figure: cells })} />
      )}
    </>
  );
}
