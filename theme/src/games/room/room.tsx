import "../../shared/card.css";
import "../../shared/called-card.css";
import "../room.css";
import { NAMES } from "../../shared/prizes";
import { FigureInPlay } from "../figures/figure-picture";
import { squaresOf } from "../rules/game";
import { CardInRound, CheckLinks } from "./card-in-round";
import { areBallsHeldBack, card, details, live, round, trouble } from "./following";
import { WholeRound } from "./whole-round";

export function Room() {
  const { id } = details.value;
  const { phones, sponsor } = live.value ?? details.value;
  const shown = { round: round.value, game: details.value };
  return (
    <>
      <p class="notice" id="connection" role="status">
        {trouble.value}
      </p>
      <div id="live">
        {card && <CheckLinks card={card} {...shown} />}
        {!card && phones > 0 && (
          <p class="actions">
            <a class="button primary" href={`/jugar#game=${id}`}>
              Jugar con el móvil
            </a>
          </p>
        )}
        <LastBall />
        {card ? <CardInRound card={card} {...shown} /> : <WholeRound {...shown} />}
        {sponsor && (
          <p class="centred">
            Patrocina{" "}
            <b>
              <bdi>{sponsor}</bdi>
            </b>
          </p>
        )}
      </div>
    </>
  );
}

function LastBall() {
  const { round: number, calls, prizes, awarded, prizeNames } = round.value;
  const last = calls.length > 0 && squaresOf(details.value)(calls[calls.length - 1]);
  const prize = prizes.find((each) => !awarded.includes(each));
  return (
    <div class="sheet last-call">
      <p class="kicker">
        Ronda {number}
        {last && ` · ${calls.length}.ª bola`}
      </p>
      <p class="call" id="last-call">
        {last ? (
          <>
            <b class="ball" data-digits={last.face.length}>
              {last.face}
            </b>{" "}
            {last.phrase && <span class={last.phrase.length > 60 ? "long" : ""}>{last.phrase}</span>}
          </>
        ) : (
          <span>
            {areBallsHeldBack.value
              ? "Las bolas llegan en unos segundos, a la vez que en el directo."
              : "Aún no ha salido ninguna bola."}
          </span>
        )}
      </p>
      {prize && (
        <p class="centred">
          <b>
            Jugamos para {NAMES[prize].toLowerCase()}
            {prizeNames[prize] && ": "}
            <bdi>{prizeNames[prize]}</bdi>
          </b>{" "}
          <FigureInPlay game={{ shape: details.value.shape, figure: round.value.figure }} prize={prize} />
        </p>
      )}
    </div>
  );
}
