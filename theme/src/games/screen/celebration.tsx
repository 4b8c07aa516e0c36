// The scene for a win: who has it, with which card, and what they take home.

import { NAMES, type Prize } from "../../shared/prizes";
import { shapeOf } from "../../shared/shapes";
import { linesMade, Miniature } from "../checking/miniature";
import { type Contest, prizeInPlay } from "../rules/podium";
import { atStake, stakeOf } from "../rules/wording";
import { Fitted, holdersOf, Words } from "./lettering";
import type { ScreenGame } from "./view";
import "./celebration.css";

const CARDS_SHOWN = 4;
const BLOTS = 36;

/** As a bingo hall's caller says it. */
const CONFIRMED: Record<Prize, string> = {
  line: "La línea es correcta",
  twoLines: "Las dos líneas son correctas",
  figure: "La figura es correcta",
  bingo: "El bingo es correcto",
};

export function Celebration({ game, contest }: { game: ScreenGame; contest: Contest }) {
  const { prize, award, winners, claims } = contest;
  const cards = winners.slice(0, CARDS_SHOWN).flatMap((win) => {
    const claim = claims.find(({ serial }) => serial === win.serial);
    return claim ? [{ ...win, cells: claim.cells }] : [];
  });
  const [first] = cards;
  if (!first) return null;
  const isShared = winners.length > 1;
  const overline = isShared && !award ? "Hay empate" : award?.among ? "Por sorteo" : CONFIRMED[prize];
  const lines = isShared ? "" : linesMade(game, first.cells, prize);
  const stake = stakeOf(game, contest);
  const outcome = award ? (isShared ? "Se reparten" : "Se lleva") : "En juego";
  const next = prizeInPlay(game);
  return (
    <>
      <Fitted>
        <Words class="overline" text={overline} />
        <p class="stamp" data-prize={prize}>{`¡${NAMES[prize]}!`}</p>
        <Words class="headline" text={holdersOf(winners)} />
        <Words class="aside" text={`${lines ? `Con ${lines}, en` : "En"} la ${first.call}.ª\u00a0bola`} />
        {(stake || award) && (
          <div class="ticket">
            <b>{stake ? outcome : "Premio entregado"}</b>
            <Words class="stake" text={stake} />
          </div>
        )}
        {award && next && <Words class="aside" text={`Continuamos para ${atStake(game, next)}`} />}
      </Fitted>
      <div class="winning-cards" data-count={cards.length} data-shape={shapeOf(first.cells).name}>
        {cards.map(({ serial, cells }) => (
          <figure key={serial}>
            <figcaption>{`Cartón ${serial}`}</figcaption>
            <Miniature game={game} cells={cells} prize={prize} phrases={!isShared} />
          </figure>
        ))}
      </div>
      <Confetti />
    </>
  );
}

/** Falling blots. The two strides spread them evenly, and never line them up. */
function Confetti() {
  return (
    <div class="confetti" aria-hidden="true">
      {Array.from({ length: BLOTS }, (_, index) => (
        <i
          key={index}
          style={{ "--across": String((index * 0.7549) % 1), "--chance": String((index * 0.5698) % 1) }}
        />
      ))}
    </div>
  );
}
