// The strip that a streaming program lays over its video: the ball, the prize in play, the winner and the address.

import { NAMES } from "../../shared/prizes";
import { LastCall } from "../calling/call-views";
import { FigureInPlay } from "../figures/figure-picture";
import { contest, prizeInPlay } from "../rules/podium";
import { inPlay, lower, progress, stakeOf } from "../rules/wording";
import type { Scene } from "../screen/current-scene";
import { Address, callToJoin } from "../screen/invitation";
import { holdersOf } from "../screen/lettering";
import type { ScreenGame } from "../screen/view";
import "./overlay.css";

const HOLDERS_NAMED = 3;

export function Overlay({ game, scene, warning }: { game: ScreenGame; scene: Scene; warning: string }) {
  return (
    <div class="overlay" id="overlay">
      <h1 class="unseen">{game.title}</h1>
      <div id="overlay-winner" aria-live="polite">
        <Winner game={game} scene={scene} />
      </div>
      <div class="overlay-strip">
        <LastCall id="shown-call" game={game} />
        <FigureInPlay game={game} prize={prizeInPlay(game)} />
        <div class="overlay-prize">
          <p id="shown-prize">{inPlay(game)}</p>
          <p>{warning || progress(game)}</p>
        </div>
        <div class="overlay-invitation">
          <p>{callToJoin(game)}</p>
          <Address game={game} />
        </div>
      </div>
    </div>
  );
}

/** It follows the projector's scenes, so it never gives away a draw that the hall is still watching. */
function Winner({ game, scene }: { game: ScreenGame; scene: Scene }) {
  if (scene.name === "waiting" || scene.name === "calling") return null;
  if (scene.name === "lots") return <p>Empate a {lower(scene.prize)}: decide la suerte…</p>;
  const race = contest(
    game,
    game.round,
    "prize" in scene ? scene.prize : game.prizes[game.prizes.length - 1],
  );
  const { prize, award, winners } = race;
  const stake = stakeOf(game, race);
  const isShared = winners.length > 1;
  const handed = stake ? `${isShared ? "Se reparten" : "Se lleva"}: ${stake}` : "Premio entregado";
  return (
    <p>
      <b>¡{NAMES[prize]}!</b> <bdi>{holdersOf(winners, HOLDERS_NAMED)}</bdi>{" "}
      <small>{award ? handed : isShared && "Hay empate"}</small>
    </p>
  );
}
