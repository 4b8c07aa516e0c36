// Choosing a figure: one that has a name, or any cells that the organiser taps.

import { membersOf, type Shape } from "../../shared/shapes";
import { FigurePicture } from "./figure-picture";
import { namedFigures, nameOf } from "./figures";
import "./figure-choice.css";

interface Props {
  shape: Shape;
  figure: number[];
  onChoose: (figure: number[]) => void;
}

export function FigureChoice({ shape, figure, onChoose }: Props) {
  const all = membersOf(shape.whole);
  const toggle = (cell: number) => onChoose(all.filter((each) => figure.includes(each) !== (each === cell)));
  return (
    <fieldset class="figure-choice">
      <legend>Elige la figura, o toca sus casillas</legend>
      <div class="named-figures">
        {namedFigures(shape).map(({ name, cells }) => (
          <button
            key={name}
            type="button"
            aria-label={name}
            aria-pressed={name === nameOf(shape, figure)}
            onClick={() => onChoose(cells)}
          >
            <FigurePicture shape={shape} figure={cells} />
            {name}
          </button>
        ))}
      </div>
      <div class="figure-cells" style={{ "--columns": String(shape.columns) }}>
        {all.map((cell) => (
          <button
            key={cell}
            type="button"
            aria-label={`Fila ${Math.floor(cell / shape.columns) + 1}, columna ${(cell % shape.columns) + 1}`}
            aria-pressed={figure.includes(cell)}
            disabled={shape.free.includes(cell)}
            onClick={() => toggle(cell)}
          />
        ))}
      </div>
    </fieldset>
  );
}
