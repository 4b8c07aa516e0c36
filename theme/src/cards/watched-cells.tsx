import { CartonRows } from "../shared/carton-rows";

export const MARK_NAMES = ["sin marcar", "sufrida", "causada"];

/** The rows of someone else's card, which can't be marked. A blank has an empty phrase. */
export function WatchedCells({ phrases, marks }: { phrases: string[]; marks: number[] }) {
  const cells = phrases.map((phrase, cell) =>
    phrase ? (
      <p key={cell} class="cell" data-cell={cell} data-mark={marks[cell]}>
        <span>{phrase}</span> <span class="unseen">({MARK_NAMES[marks[cell]]})</span>
      </p>
    ) : (
      <span key={cell} class="blank" />
    ),
  );
  return <CartonRows cells={cells} />;
}
