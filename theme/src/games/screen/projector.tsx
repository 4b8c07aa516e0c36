// The organiser's projector: the hall's screen, drawn from the open game, with the caller's controls.

import { drawOne, undoLast } from "../calling/calls";
import { NewRoundButton } from "../calling/new-round";
import { suspense } from "../calling/suspense";
import { Countdown, TimerSwitch } from "../calling/timer-controls";
import { VoiceSwitch } from "../calling/voice";
import { HandoverButtons } from "../checking/handover";
import { projectorWarning } from "../organiser/status-text";
import type { Game } from "../rules/game";
import { withVettedNames } from "../rules/phones";
import { contest } from "../rules/podium";
import { type Desk, tabLink } from "../state/desk";
import type { Scene } from "./current-scene";
import { tracker } from "./desk-scenes";
import { MaskedCheck } from "./masked-check";
import { FullScreenButton, Screen } from "./screen";

export function Projector(open: Desk) {
  const { game } = open;
  const scene = tracker.scene.value;
  const view = {
    game: withVettedNames(game),
    news: suspense(open),
    warning: projectorWarning(open),
  };
  return (
    <Screen
      view={view}
      scene={scene}
      countdown={<Countdown id="shown-countdown" />}
      steps={<Steps game={game} scene={scene} />}
      controls={
        <>
          <MaskedCheck />
          <button class="button" id="shown-draw" type="button" onClick={drawOne}>
            Sacar bola
          </button>
          <button class="button" id="shown-undo" type="button" onClick={undoLast}>
            Deshacer
          </button>
          <TimerSwitch id="shown-timed" />
          <VoiceSwitch class="button" label="Voz" />
          <FullScreenButton />
          <a class="button" href={tabLink(game.id, "cantar")}>
            Salir
          </a>
        </>
      }
    />
  );
}

function Steps({ game, scene }: { game: Game; scene: Scene }) {
  if (scene.name === "lots") return null;
  const isCalling = scene.name === "waiting" || scene.name === "calling";
  return (
    <>
      {scene.name === "celebration" && <HandoverButtons contest={contest(game, game.round, scene.prize)} />}
      {scene.name === "winners" && <NewRoundButton game={game} />}
      {!isCalling && (
        <button class="button" type="button" onClick={tracker.moveOn}>
          Seguir
        </button>
      )}
      {isCalling && game.wins.length > 0 && (
        <button class="button" type="button" onClick={tracker.showWinners}>
          Ganadores
        </button>
      )}
    </>
  );
}
