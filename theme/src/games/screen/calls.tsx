// The screen while balls are called: the last ball, those before it, and the board.

import { CallItems, LastCall } from "../calling/call-views";
import { useFit } from "../calling/fit";
import { squaresOf } from "../rules/game";
import { bestGrid } from "./board-grid";
import { Invitation } from "./invitation";
import type { ScreenGame } from "./view";
import "./calls.css";

const EARLIER_CALLS = 4;

export function Calls({ game }: { game: ScreenGame }) {
  return (
    <div class="projector-calls">
      <LastCall id="shown-call" game={game} />
      <ol class="ledger history" id="shown-history" aria-label="Bolas anteriores">
        <CallItems game={game} from={1} to={1 + EARLIER_CALLS} />
      </ol>
      <Board game={game} />
      <Invitation game={game} />
    </div>
  );
}

function Board({ game }: { game: ScreenGame }) {
  const squareOf = squaresOf(game);
  const squares = game.situations.map(({ number }) => ({ number, face: squareOf(number).face }));
  const board = useFit<HTMLUListElement>((place) => {
    const faces = squares.map(({ face }) => face);
    const { columns, fontSize } = bestGrid(faces, place.clientWidth, place.clientHeight);
    place.style.setProperty("--columns", String(columns));
    place.style.setProperty("--figures", `${fontSize}px`);
  });
  return (
    <ul ref={board} class="board" id="shown-board" aria-label="Tablero">
      {squares.map(({ number, face }) =>
        game.calls.includes(number) ? (
          <li key={number} class={number === game.calls.at(-1) ? "called latest" : "called"}>
            {face}
            <span class="unseen"> (cantado)</span>
          </li>
        ) : (
          <li key={number}>{face}</li>
        ),
      )}
    </ul>
  );
}
