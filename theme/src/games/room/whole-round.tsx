import { squaresOf } from "../rules/game";
import { PrizeList, Winners } from "./prize-list";
import type { Details, Round } from "./round";

export function WholeRound({ round, game }: { round: Round; game: Details }) {
  const square = squaresOf(game);
  const latestFirst = round.calls.map((number, index) => ({ ...square(number), call: index + 1 })).reverse();
  return (
    <>
      <section class="sheet">
        <h2>Premios</h2>
        <PrizeList
          shape={game.shape}
          round={round}
          describe={(prize) => <Winners round={round} prize={prize} />}
        />
      </section>
      <section class="sheet">
        <h2>Tablero</h2>
        <ul class="board" data-shape={game.shape}>
          {game.situations.map(({ number }) => (
            <li key={number} class={round.calls.includes(number) ? "called" : ""}>
              {square(number).face}
              {round.calls.includes(number) && <span class="unseen"> (cantado)</span>}
            </li>
          ))}
        </ul>
      </section>
      {latestFirst.length > 0 && (
        <section class="sheet">
          <h2>Lo que ha salido</h2>
          <ol class="ledger history" reversed>
            {latestFirst.map(({ face, phrase, call }) => (
              <li key={call}>
                <b>{face}</b> <span>{phrase}</span> <small>{call}.ª</small>
              </li>
            ))}
          </ol>
        </section>
      )}
    </>
  );
}
