// Below the card: who has won what, the balls so far, and the card's phrases in full.

import { shapeOf } from "../../shared/shapes";
import { PrizeList, Winners } from "../room/prize-list";
import { type Prize, type SquareWords, squaresOf } from "../rules/game";
import { ownWin, type Seated } from "./visit";

export function Prizes({ visit }: { visit: Seated }) {
  const { live } = visit;
  return (
    <section class="sheet" id="prizes">
      <h2>Premios</h2>
      <PrizeList
        shape={shapeOf(visit.ticket.cells).name}
        round={live}
        describe={(prize) => <Standing visit={visit} prize={prize} />}
      />
      {live.sponsor && (
        <p class="hint" id="sponsor" dir="auto">
          Patrocina: {live.sponsor}
        </p>
      )}
    </section>
  );
}

function Standing({ visit, prize }: { visit: Seated; prize: Prize }) {
  const own = ownWin(visit, prize);
  return <Winners round={visit.live} prize={prize} own={own && { ...own, serial: visit.ticket.serial }} />;
}

export function SquareLists({ visit: { game, live, ticket } }: { visit: Seated }) {
  const squareOf = squaresOf(game);
  const called = live.calls.map(squareOf).reverse();
  const numbers = ticket.cells.flatMap((number) => number ?? []).sort((a, b) => a - b);
  const own = numbers.map(squareOf).filter(({ phrase }) => phrase);
  return (
    <>
      <details class="sheet own-card" id="called" hidden={called.length === 0}>
        <summary>Lo que ha salido</summary>
        <ol class="ledger history" id="called-list" reversed>
          {called.map(item)}
        </ol>
      </details>
      <details class="sheet own-card" id="own" hidden={own.length === 0}>
        <summary>Las {game.isOwn ? "casillas" : "situaciones"} de mi cartón</summary>
        <ul class="ledger history" id="own-list">
          {own.map(item)}
        </ul>
      </details>
    </>
  );
}

const item = ({ face, phrase }: SquareWords) => (
  <li key={face}>
    <b>{face}</b> <span>{phrase}</span>
  </li>
);
