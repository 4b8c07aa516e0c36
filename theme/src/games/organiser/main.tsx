// The organiser's page, /organizar.

import "../room.css";
import "./organiser.css";
import { migrateGames } from "../../migrate/games";
import { mount, startEach } from "../../shared/mount";
import { listenForKeys } from "../calling/keys";
import { announceNewRounds } from "../calling/new-round";
import { noteWhenBallsCome } from "../calling/stream-delay";
import { runTimer } from "../calling/timer";
import { speakNewBalls } from "../calling/voice";
import { keepScreenOn } from "../calling/wake-lock";
import { dropOutdatedVerdicts } from "../checking/check";
import { followScenes } from "../screen/desk-scenes";
import { desk, isCallingTab } from "../state/desk";
import { followAddress, homeNotice } from "./address";
import { keepPageOffline } from "./connection-status";
import { loadLater, OnDemand } from "./on-demand";
import { OpenGame } from "./open-game";

function HomeWhenAsked() {
  const trouble = homeNotice.value;
  return trouble === null ? null : <OnDemand draw={({ Home }) => <Home trouble={trouble} />} />;
}

const stayAwake = () => keepScreenOn(() => isCallingTab(desk.value?.tab));

/** Plain HTTP has no service worker, so the rest of the page is fetched while there is still a connection. */
const loadRestWithAGame = () => desk.subscribe((now) => now && loadLater());

startEach(migrateGames, followAddress, keepPageOffline, followScenes, noteWhenBallsCome);
startEach(listenForKeys, runTimer, speakNewBalls, stayAwake, announceNewRounds, dropOutdatedVerdicts);
mount("home-body", <HomeWhenAsked />);
mount("open-game", <OpenGame />);
startEach(loadRestWithAGame);
