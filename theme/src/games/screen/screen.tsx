// The screen for the whole hall. It reads no state, and whoever mounts it passes in the controls.

import "./screen.css"; // First, since the styles of its parts override some of it.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { FigureInPlay } from "../figures/figure-picture";
import { squaresOf } from "../rules/game";
import { contest, prizeInPlay } from "../rules/podium";
import { cardsInPlay, inPlay, progress } from "../rules/wording";
import { Calls } from "./calls";
import { Celebration } from "./celebration";
import type { Scene } from "./current-scene";
import { Lots, Waiting, Winners } from "./scenes";
import type { ScreenView } from "./view";
import "./controls.css";

const CROWDED_FROM = 91;
const CONTROLS_LINGER_MS = 3000;

interface Props {
  view: ScreenView;
  scene: Scene;
  /** The time left until the next ball. */
  countdown?: ComponentChildren;
  /** The buttons that come and go with the scene. */
  steps?: ComponentChildren;
  /** The buttons that are always there. */
  controls?: ComponentChildren;
}

export function Screen({ view, scene, countdown, steps, controls }: Props) {
  const { game, news, warning } = view;
  const root = useRef<HTMLDivElement>(null);
  const [isResting, wake] = useResting();
  useLayoutEffect(() => root.current?.focus({ preventScroll: true }), []);
  const classes = [
    "projector",
    game.situations.length >= CROWDED_FROM && "crowded",
    !squaresOf(game)(1).phrase && "bare-numbers",
    isResting && "resting",
  ];
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: these only bring the faded controls back into view.
    <div
      ref={root}
      id="projector"
      class={classes.filter(Boolean).join(" ")}
      data-moment={scene.name}
      tabIndex={-1}
      onPointerMove={wake}
      onFocus={wake}
    >
      <h1 class="unseen">{game.title}</h1>
      <div class="projector-head">
        <p id="shown-prize">{inPlay(game)}</p>
        <FigureInPlay game={game} prize={prizeInPlay(game)} />
        <div>
          <p id="shown-title" dir="auto" aria-hidden="true">
            {game.title}
          </p>
          <p id="shown-progress">{progress(game)}</p>
          <p id="shown-cards">{cardsInPlay(game)}</p>
        </div>
      </div>
      <Calls game={game} />
      <div class="scene" id="shown-scene" aria-live="polite">
        <SceneView view={view} scene={scene} />
      </div>
      {countdown}
      <div class="projector-foot">
        <p id="shown-news">{scene.name === "calling" && news}</p>
        {controls && (
          <div class="projector-controls">
            <span id="shown-steps">{steps}</span>
            {controls}
          </div>
        )}
      </div>
      {game.sponsor && (
        <p id="shown-patron">
          Patrocina <b dir="auto">{game.sponsor}</b>
        </p>
      )}
      <p class="notice" id="shown-trouble" role="alert">
        {warning}
      </p>
    </div>
  );
}

export function FullScreenButton() {
  const toggle = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  return (
    <button
      class="button"
      id="full-screen"
      type="button"
      hidden={!document.fullscreenEnabled}
      onClick={toggle}
    >
      Pantalla completa
    </button>
  );
}

/** Lots and celebrations are keyed by their scene, so that each new one plays its animation from the start. */
function SceneView({ view: { game }, scene }: Pick<Props, "view" | "scene">) {
  switch (scene.name) {
    case "calling":
      return null;
    case "waiting":
      return <Waiting game={game} />;
    case "winners":
      return <Winners game={game} />;
    case "lots":
      return <Lots key={scene} contest={contest(game, game.round, scene.prize)} />;
    case "celebration":
      return <Celebration key={scene} game={game} contest={contest(game, game.round, scene.prize)} />;
  }
}

/** Whether the pointer has been still for a while, and the function to call when it moves. */
function useResting(): [boolean, () => void] {
  const [isResting, setResting] = useState(false);
  const timer = useRef(0);
  useEffect(() => () => clearTimeout(timer.current), []);
  function wake() {
    setResting(false);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => setResting(true), CONTROLS_LINGER_MS);
  }
  return [isResting, wake];
}
