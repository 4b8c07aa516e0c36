// What to expect of the evening, while the prizes and the number of cards can still change.

import { Fragment } from "preact";
import { explain } from "../../shared/api";
import { NAMES } from "../../shared/prizes";
import { SHAPES } from "../../shared/shapes";
import { counted } from "../../shared/text";
import { toast } from "../../shared/toast";
import type { Game } from "../rules/game";
import { askServer } from "../state/sync";
import { forecast, TOO_SOON, ties } from "./forecast";

export function ForecastView({ game, cards }: { game: Game; cards: number }) {
  const { id, shape, prizes, situations, calls } = game;
  const outlook = forecast(SHAPES[shape], situations.length, cards, game.figure);
  const isHasty = prizes.includes("line") && outlook.line.call <= TOO_SOON && !calls.length;

  function startWithTwoLines() {
    const others = prizes.filter((prize) => prize !== "line" && prize !== "twoLines");
    askServer(id, "PATCH", "", { prizes: ["twoLines", ...others] }).catch((error) => toast(explain(error)));
  }

  return (
    <div id="forecast">
      <h3>{`Previsión con ${counted(cards, "cartón", "cartones")}`}</h3>
      <dl class="facts">
        {prizes.map((prize) => (
          <Fragment key={prize}>
            <dt>{NAMES[prize]}</dt>
            <dd>{`Hacia la ${outlook[prize].call}.ª bola; ${ties(outlook[prize].tied)}.`}</dd>
          </Fragment>
        ))}
      </dl>
      {isHasty && (
        <p class="notice">
          {`La línea caerá antes de que la gente se siente. «Dos líneas» aguanta hasta la ${outlook.twoLines.call}.ª bola. `}
          <button class="link" type="button" onClick={startWithTwoLines}>
            Empezar por dos líneas
          </button>
        </p>
      )}
    </div>
  );
}
