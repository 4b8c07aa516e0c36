// An open game: its heading, its tabs, the panel of the tab that is showing, and its dialogs.

import { Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Boundary } from "../../shared/boundary";
import { diplomaWinner } from "../checking/diploma-button";
import { NameDialog } from "../checking/name-dialog";
import { TieBreakDialog } from "../checking/tie-break";
import { FigureInPlay } from "../figures/figure-picture";
import { prizeInPlay } from "../rules/podium";
import { inPlay } from "../rules/wording";
import { InPlayButton, isNotingCards } from "../selling/in-play-button";
import { type Desk, desk, type Tab, tabLink } from "../state/desk";
import { Alerts } from "./alerts";
import { ConnectionStatus } from "./connection-status";
import { OnDemand } from "./on-demand";
import { mayOpen, PANELS, TAB_BAR } from "./tabs";
import "./open-game.css";

const WITH_PRIZE_IN_PLAY: Tab[] = ["cantar", "comprobar", "premios"];

export function OpenGame() {
  const now = desk.value;
  if (!now) return null;
  const Panel = PANELS[now.tab];
  const panel = (
    <Boundary key={now.tab}>
      <Panel {...now} />
    </Boundary>
  );
  return (
    <Fragment key={now.game.id}>
      {now.tab === "proyector" ? (
        panel
      ) : (
        <div id="desk">
          <Heading {...now} />
          {panel}
          <Alerts {...now} />
        </div>
      )}
      <Boundary>
        <NameDialog game={now.game} />
      </Boundary>
      <Boundary>
        {diplomaWinner.value && <OnDemand draw={({ DiplomaDialog }) => <DiplomaDialog game={now.game} />} />}
      </Boundary>
      <Boundary>
        {isNotingCards.value && <OnDemand draw={({ InPlayDialog }) => <InPlayDialog {...now} />} />}
      </Boundary>
      <Boundary>
        <TieBreakDialog />
      </Boundary>
    </Fragment>
  );
}

function Heading(now: Desk) {
  const { game, saved, tab } = now;
  const title = useRef<HTMLHeadingElement>(null);
  // A new tab starts at the top. Unless it was chosen in the tab bar, the control that led to it has gone.
  useLayoutEffect(() => {
    if (!document.activeElement?.closest("#tabs")) title.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [tab]);
  return (
    <div class="desk-heading screen-only">
      <h1 id="game-title" dir="auto" tabindex={-1} ref={title}>
        {game.title}
      </h1>
      <ConnectionStatus {...now} />
      <nav class="tabs" id="tabs" aria-label="Partida">
        {TAB_BAR.filter(([each]) => mayOpen(saved, each)).map(([each, name]) => (
          <a key={each} href={tabLink(game.id, each)} aria-current={each === tab && "page"}>
            {name}
          </a>
        ))}
      </nav>
      {WITH_PRIZE_IN_PLAY.includes(tab) && (
        <p class="in-play">
          <b id="round-in-play">Ronda {game.round}</b> <span id="in-play">{inPlay(game)}</span>
          <FigureInPlay game={game} prize={prizeInPlay(game)} />
          {game.printed > 0 && <InPlayButton game={game} />}
        </p>
      )}
    </div>
  );
}
