// Views of the calls that the desk and the projector share. They read no state.

import { Fragment } from "preact";
import { type Game, squaresOf } from "../rules/game";
import { shrinkToFit, useFit } from "./fit";

type Calls = Pick<Game, "calls" | "situations">;

export function LastCall({ id, game }: { id: string; game: Calls }) {
  const place = useFit<HTMLParagraphElement>(shrinkToFit);
  const last = game.calls.at(-1);
  const square = last && squaresOf(game)(last);
  // The key makes each ball a new element, so that it is animated and read out whole.
  return (
    <p class="call" id={id} aria-live="polite" ref={place}>
      {square ? (
        <Fragment key={last}>
          <b class="ball" data-digits={square.face.length}>
            {square.face}
          </b>
          {square.phrase && (
            <>
              {" "}
              <span>{square.phrase}</span>
            </>
          )}
        </Fragment>
      ) : (
        <span>Preparen sus cartones.</span>
      )}
    </p>
  );
}

/** The calls as list items, the latest first. `from` and `to` take a slice of them. */
export function CallItems({ game, from, to }: { game: Calls; from?: number; to?: number }) {
  const squareOf = squaresOf(game);
  const items = game.calls.map((number, index) => (
    <li key={number}>
      <b>{squareOf(number).face}</b>
      <span>{squareOf(number).phrase}</span>
      <small>{index + 1}.ª</small>
    </li>
  ));
  return <>{items.reverse().slice(from, to)}</>;
}
