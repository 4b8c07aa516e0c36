// /p/{game}/pantalla: the projector with no key and no controls, or an overlay for a stream.

import "../room.css";
import { effect } from "@preact/signals";
import { mount } from "../../shared/mount";
import { keepScreenOn } from "../calling/wake-lock";
import { sceneTracker } from "../screen/current-scene";
import { Screen } from "../screen/screen";
import { Overlay } from "./overlay";
import { followGame, shownGame, warning } from "./public-game";

const { game: id = "", showing } = document.body.dataset;
const tracker = sceneTracker();

function Keyless() {
  const [game, scene] = [shownGame.value, tracker.scene.value];
  if (showing === "overlay") return game && <Overlay game={game} scene={scene} warning={warning.value} />;
  if (!game) return <p class="notice">{warning.value}</p>;
  return <Screen view={{ game, news: "", warning: warning.value }} scene={scene} />;
}

effect(() => {
  if (shownGame.value) tracker.follow(shownGame.value);
});
followGame(id);
keepScreenOn(() => shownGame.value !== null);
mount("screen", <Keyless />);
