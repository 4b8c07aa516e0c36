import type { Figure, Prize } from "../../shared/prizes";
import { membersOf, SHAPES, type Shape, type ShapeName } from "../../shared/shapes";
import { nameOf } from "./figures";
import "./figure-picture.css";

/** A small card with the figure's cells filled in. Its size follows the type around it. */
export function FigurePicture({ shape, figure }: { shape: Shape; figure: NonNullable<Figure> }) {
  const places = figure.map(
    (cell) => `fila ${Math.floor(cell / shape.columns) + 1}, columna ${(cell % shape.columns) + 1}`,
  );
  return (
    <span
      class="figure-picture"
      role="img"
      aria-label={nameOf(shape, figure) ?? places.join("; ")}
      style={{ "--columns": String(shape.columns) }}
    >
      {membersOf(shape.whole).map((cell) => (
        <i key={cell} class={figure.includes(cell) ? "wanted" : undefined} />
      ))}
    </span>
  );
}

/** The round's figure if that is the prize, and else nothing. */
export const FigureInPlay = ({
  game,
  prize,
}: {
  game: { shape: ShapeName; figure: Figure };
  prize?: Prize;
}) =>
  prize === "figure" && game.figure ? (
    <FigurePicture shape={SHAPES[game.shape]} figure={game.figure} />
  ) : null;
