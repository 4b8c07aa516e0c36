// The scenes that fill the screen before the first ball, during a draw and after the last prize.

import { NAMES, PRIZES } from "../../shared/prizes";
import { Roulette } from "../checking/roulette";
import { FigureInPlay } from "../figures/figure-picture";
import { hasPhones } from "../rules/phones";
import { type Contest, contest } from "../rules/podium";
import { cardsInPlay, listed, lower } from "../rules/wording";
import { Arrivals, Invitation } from "./invitation";
import { Fitted, holdersOf, Words } from "./lettering";
import type { ScreenGame } from "./view";
import "./scenes.css";

const PRIZES_SHOWN = 6;
const HOLDERS_NAMED = 4;
const ENTRANTS_NAMED = 12;

export function Waiting({ game }: { game: ScreenGame }) {
  const overline =
    game.round > 1
      ? `Ronda ${game.round}${game.handedOut ? "" : ": valen los mismos cartones"}`
      : "Enseguida empezamos";
  return (
    <>
      <Fitted>
        <Words class="overline" text={overline} />
        <Words class="headline" text={game.title} />
        <ul class="tickets">
          {game.prizes.map((prize) => (
            <li key={prize} class="ticket">
              <b>{NAMES[prize]}</b>
              <FigureInPlay game={game} prize={prize} />
              <Words class="stake" text={game.prizeNames[prize]} />
            </li>
          ))}
        </ul>
        <Words class="cards-in-play" text={cardsInPlay(game)} />
        <Words class="aside" text="Preparen sus cartones. Cuando tengan premio, griten." />
      </Fitted>
      <Invitation game={game}>{hasPhones(game) && <Arrivals game={game} />}</Invitation>
    </>
  );
}

/** It names nobody. Drawing lets the winner's name through, and a lone name would give the result away. */
export function Lots({ contest: { prize, award } }: { contest: Contest }) {
  const among = award?.among ?? [];
  return (
    <>
      <Fitted>
        <Words class="overline" text={`Empate a ${lower(prize)}`} />
        <Words class="headline" text="Decide la suerte" />
        <Words class="stake" text={award?.name} />
        <Words class="aside" text={`Entran los cartones ${listed(among, ENTRANTS_NAMED)}.`} />
      </Fitted>
      <Roulette among={among} winner={award?.serials[0] ?? 0} />
    </>
  );
}

/** The roll of honour: the latest prizes, and who took them. */
export function Winners({ game }: { game: ScreenGame }) {
  const rounds = [...new Set(game.wins.map(({ round }) => round))].slice(-PRIZES_SHOWN);
  const won = rounds
    .flatMap((round) => PRIZES.map((prize) => contest(game, round, prize)))
    .filter(({ winners }) => winners.length)
    .slice(-PRIZES_SHOWN);
  return (
    <Fitted>
      <Words class="overline" text={game.title} />
      <Words class="headline" text="Cuadro de honor" />
      {won.length > 0 && (
        <ul class="tickets">
          {won.map((each) => (
            <li key={`${each.round}.${each.prize}`} class="ticket">
              <b>{game.round > 1 ? `Ronda ${each.round} · ${NAMES[each.prize]}` : NAMES[each.prize]}</b>
              <Words class="holder" text={holdersOf(each.winners, HOLDERS_NAMED)} />
              <Words class="stake" text={each.award ? each.award.name : "Sin entregar"} />
            </li>
          ))}
        </ul>
      )}
      <Words
        class="aside"
        text={won.length ? "A los demás, gracias por su paciencia." : "Todavía no ha ganado nadie."}
      />
    </Fitted>
  );
}
