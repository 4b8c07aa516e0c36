// A small picture of each card, with what it would make of the evening.

import { NAMES, type Prize } from "../../shared/prizes";
import { membersOf, type Shape, type ShapeName } from "../../shared/shapes";
import { type Evening, forecast, LIST_SHAPES, recommended, ties, typicalCard } from "./forecast";
import { withThousands } from "./numbers";
import "./shape-choice.css";

interface Props {
  evening: Evening;
  prizes: Prize[];
  chosen: ShapeName;
  onChoose: (shape: ShapeName) => void;
}

export function ShapeChoice({ evening, prizes, chosen, onChoose }: Props) {
  const best = recommended(evening);
  return (
    <div class="shapes" id="shapes">
      {LIST_SHAPES.map((shape) => {
        const isChosen = shape.name === chosen;
        const isUnfit = evening.squares > 0 && evening.squares < shape.shortestList;
        return (
          <label key={shape.name} class={`shape${isChosen ? " chosen" : ""}${isUnfit ? " unfit" : ""}`}>
            <Picture shape={shape} />
            <span class="shape-name">
              {/* A click, since a tap on the card that is checked already is a choice too, and fires no change. */}
              <input
                type="radio"
                name="shape"
                value={shape.name}
                checked={isChosen}
                disabled={isUnfit && !isChosen}
                onClick={() => onChoose(shape.name)}
              />
              {`${shape.rows}×${shape.columns} `}
              {shape === best && <span class="stamp">Recomendado</span>}
            </span>
            <span class="shape-facts">
              <Facts shape={shape} evening={evening} prizes={prizes.filter((prize) => prize !== "figure")} />
            </span>
          </label>
        );
      })}
    </div>
  );
}

/** Its last line is marked, which on a square card is a diagonal. */
export function Picture({ shape }: { shape: Shape }) {
  const [filled, marked] = [typicalCard(shape), shape.lines.at(-1) ?? 0];
  const lookOf = (cell: number) => ((filled >> cell) & 1 ? ((marked >> cell) & 1 ? "daubed" : "") : "vacant");
  return (
    <span class="shape-picture" style={{ gridTemplateColumns: `repeat(${shape.columns}, 1fr)` }}>
      {membersOf(shape.whole).map((cell) => (
        <span key={cell} class={lookOf(cell)} />
      ))}
    </span>
  );
}

function Facts({ shape, evening, prizes }: { shape: Shape; evening: Evening; prizes: Prize[] }) {
  const { squares, bears, people } = evening;
  const most = bears[shape.name] ?? people;
  if (squares < shape.shortestList || !people)
    return (
      <>
        <span>{`${shape.situations} casillas por cartón. `}</span>
        <span>{`Necesita ${shape.shortestList} frases o más.`}</span>
      </>
    );
  if (most < people)
    return <span>{`Esta lista solo garantiza ${withThousands(most)} cartones distintos.`}</span>;
  const outlook = forecast(shape, squares, people);
  return (
    <>
      {prizes.map((prize) => (
        <span key={prize}>
          <b>{`${NAMES[prize]} hacia la bola\u00a0${outlook[prize].call}`}</b>{" "}
          <small>{ties(outlook[prize].tied)}</small>{" "}
        </span>
      ))}
    </>
  );
}
