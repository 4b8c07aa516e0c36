import { CartonRows } from "../../shared/carton-rows";
import { NAMES } from "../../shared/prizes";
import { shapeOf } from "../../shared/shapes";
import { toast } from "../../shared/toast";
import { type Prize, type SquareWords, squaresOf } from "../rules/game";
import { completingCall } from "../rules/prizes";
import { isLeftOut } from "./following";
import { Phrase } from "./phrase";
import { PrizeList } from "./prize-list";
import { type Details, type FollowedCard, isInRound, type Round, winOf } from "./round";

interface Props {
  card: FollowedCard;
  round: Round;
  game: Details;
}

export function CheckLinks({ card, round, game }: Props) {
  const open = round.prizes.filter((prize) => !round.awarded.includes(prize));
  return (
    <p class="actions for-organiser">
      {(open.length > 0 ? open : round.prizes.slice(-1)).map((prize, index) => (
        <a
          key={prize}
          class={index === 0 ? "button primary" : "button"}
          href={`/organizar#game=${game.id}&label=${card.label}&prize=${prize}&now`}
        >
          {index === 0 ? "Comprobar este cartón:" : "Ha cantado"} {NAMES[prize].toLowerCase()}
        </a>
      ))}
    </p>
  );
}

export function CardInRound({ card, round, game }: Props) {
  const square = squaresOf(game);
  const numbers = card.cells.flatMap((number) => number ?? []).sort((a, b) => a - b);
  const isCalled = (number: number) => round.calls.includes(number);
  const figure = (round.prizes.includes("figure") && round.figure) || [];
  const toShout = round.prizes.filter(
    (prize) =>
      isInRound(card, round) &&
      completingCall(card.cells, round.calls, prize, round.figure) &&
      !round.awarded.includes(prize) &&
      !winOf(card, round, prize),
  );
  return (
    <>
      {!isInRound(card, round) && (
        <p class="notice">Aún no juega: llegó con la ronda empezada, y entra en la {card.fromRound}.</p>
      )}
      {isLeftOut.value && (
        <p class="notice">
          No está en juego: no figura entre los cartones de esta ronda. Si debería, avisa a la organización.
        </p>
      )}
      {!isLeftOut.value &&
        toShout.map((prize) => (
          <p key={prize} class="shout">
            Tienes {NAMES[prize].toLowerCase()}. ¡Cántalo!
          </p>
        ))}
      <div
        class="carton guest-card"
        data-shape={shapeOf(card.cells).name}
        data-own={game.isOwn ? "" : undefined}
      >
        <p class="carton-head">
          <b>N.º {card.label}</b>{" "}
          <span>
            {numbers.filter(isCalled).length} de {numbers.length}
          </span>
        </p>
        <CartonRows
          cells={card.cells.map((number, cell) =>
            number ? (
              <Cell
                key={cell}
                {...square(number)}
                isCalled={isCalled(number)}
                isInFigure={figure.includes(cell)}
              />
            ) : (
              <span key={cell} class="blank" />
            ),
          )}
        />
        <p class="carton-foot">Solo gana cuando lo comprueba la organización.</p>
      </div>
      <div class="sheet">
        <PrizeList shape={game.shape} round={round} describe={(prize) => standing(card, round, prize)} />
      </div>
      {square(numbers[0]).phrase && (
        <section class="sheet">
          <h2>Tus {game.isOwn ? "casillas" : "situaciones"}</h2>
          <ul class="ledger history still-to-come">
            {[...numbers.filter((number) => !isCalled(number)), ...numbers.filter(isCalled)].map((number) => (
              <li key={number} class={isCalled(number) ? "called" : ""}>
                <b>{square(number).face}</b> <span>{square(number).phrase}</span>
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}

/** A cell may be too small for its phrase, so a tap shows it whole. */
const Cell = ({
  face,
  phrase,
  isCalled,
  isInFigure,
}: SquareWords & { isCalled: boolean; isInFigure: boolean }) => (
  // biome-ignore lint/a11y/useKeyWithClickEvents: a keyboard has every phrase in the list below the card.
  <p
    class="cell"
    data-mark={isCalled ? 1 : 0}
    data-figure={isInFigure ? "" : undefined}
    onClick={() => phrase && toast(`${face}. ${phrase}`)}
  >
    <b>{face}</b> <Phrase text={phrase} /> <span class="unseen">({isCalled ? "cantada" : "sin cantar"})</span>
  </p>
);

function standing(card: FollowedCard, round: Round, prize: Prize) {
  if (!isInRound(card, round)) return "En la próxima ronda.";
  const call = completingCall(card.cells, round.calls, prize, round.figure);
  const win = winOf(card, round, prize);
  const isAwarded = round.awarded.includes(prize);
  return [
    call ? `En la ${call}.ª bola.` : !isAwarded && "Todavía no.",
    win && `Comprobado: puesto\u00a0${win.place}.`,
    isAwarded && (win?.holds ? "El premio es tuyo." : "El premio ya se ha entregado."),
  ]
    .filter(Boolean)
    .join(" ");
}
