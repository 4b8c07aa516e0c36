// /jugar#game={id}: a guest's card in a called game.

import { keepOffline } from "../core/offline.js";
import { byId, startEach } from "../ui/dom.js";
import { guardDoubleTaps } from "../ui/double-tap.js";
import { startAfterwards } from "./afterwards.js";
import { startStayingAwake } from "./awake.js";
import { startCard } from "./card-view.js";
import { startDoor } from "./door.js";
import { startShouting } from "./shouting.js";
import { gameId } from "./store.js";
import { startSync } from "./sync.js";

addEventListener("hashchange", () => location.reload());
byId("door-watch", HTMLAnchorElement).href = `/p/${gameId()}`;
startEach(
  guardDoubleTaps,
  startDoor,
  startCard,
  startShouting,
  startAfterwards,
  startStayingAwake,
  keepOffline,
);
if (gameId()) startSync();
