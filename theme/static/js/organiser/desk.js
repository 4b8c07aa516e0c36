// An open game: its heading and its tabs, and the start of every panel.

import { poll } from "../core/poll.js";
import { site } from "../core/site.js";
import { readLabel } from "../rules/labels.js";
import { hasPhones } from "../rules/phones.js";
import { inPlay } from "../rules/wording.js";
import { byId, setText, startEach } from "../ui/dom.js";
import { startBoard } from "./calling/board.js";
import { startConflict } from "./calling/conflict.js";
import { startKeys } from "./calling/keys.js";
import { startRoundNews } from "./calling/new-round.js";
import { startTimer } from "./calling/timer.js";
import { startVoice } from "./calling/voice.js";
import { startWakeLock } from "./calling/wake-lock.js";
import { offerCheck, startChecking } from "./checking/check.js";
import { startDiploma } from "./checking/diploma.js";
import { startPodiums } from "./checking/podiums.js";
import { startVerdictPanel } from "./checking/verdict-panel.js";
import { startDoor } from "./phones/door.js";
import { startGuestList } from "./phones/guest-list.js";
import { startShouts } from "./phones/shouts.js";
import { startBatches } from "./printing/batches.js";
import { startKeySheet } from "./printing/key-sheet.js";
import { startListSettings } from "./printing/list-settings.js";
import { startPrintOptions } from "./printing/print-options.js";
import { startSettings } from "./printing/settings.js";
import { startProjector } from "./projector/projector.js";
import { startStanding } from "./standing.js";
import { trouble } from "./state/connection.js";
import * as gameStore from "./state/game-store.js";
import { open, scene, showing } from "./state/open-game.js";
import { sync } from "./state/sync.js";

const TABS = ["imprimir", "cantar", "comprobar", "premios", "ajustes", "llave", "proyector"];
// A shout can come after a long silence, so the pace drops only once the evening seems to be over.
const PACE = { fastest: 1500, slowest: 5000, patience: () => 10 * 60_000 };

/** @type {ReturnType<typeof poll> | undefined} */
let watching;

/** @param {Promise<boolean>} keptOffline */
export function startDesk(keptOffline) {
  watching = poll(look, PACE);
  showing("always", ({ game }) => {
    document.title = `${game.title} · ${site.name}`;
    setText(byId("game-title"), game.title);
    setText(byId("in-play"), inPlay(game));
    setText(byId("round-in-play"), `Ronda ${game.round}`);
  });
  gameStore.onChange(() => {
    // It was deleted, here or in another tab.
    if (document.body.dataset.showing && !scene()) location.hash = "partidas";
  });
  startEach(
    () => startStanding(keptOffline),
    startPrintOptions,
    startBatches,
    startSettings,
    startListSettings,
    startKeySheet,
  );
  startEach(startBoard, startKeys, startTimer, startVoice, startWakeLock, startConflict, startRoundNews);
  startEach(startChecking, startVerdictPanel, startPodiums, startDiploma, startProjector);
  startEach(startDoor, startGuestList, startShouts);
}

/**
 * @param {string} id
 * @param {URLSearchParams} wanted
 */
export function show(id, wanted) {
  const label = readLabel(wanted.get("label") ?? "");
  const known = gameStore.get(id)?.known;
  // Whoever is handed the key in the middle of a round has come to check, not to call.
  const hasComeToCheck = label || (wanted.has("k") && known?.calls.length);
  const usual = hasComeToCheck
    ? "comprobar"
    : known && (known.printed || hasPhones(known))
      ? "cantar"
      : "imprimir";
  const tab = TABS.find((each) => each === wanted.get("tab")) ?? usual;
  // The key and the label leave the address, which may end up on a projector.
  history.replaceState(null, "", `#game=${id}&tab=${tab}`);
  closeDialogs();
  document.body.dataset.showing = tab;
  byId("desk").hidden = tab === "proyector";
  byId("projector").hidden = tab !== "proyector";
  for (const link of document.querySelectorAll("a[data-tab]")) {
    const target = link.getAttribute("data-tab");
    link.setAttribute("href", `#game=${id}&tab=${target}`);
    link.setAttribute("aria-current", target === tab ? "page" : "false");
  }
  open(id, tab);
  if (!byId("tabs").contains(document.activeElement) || tab === "proyector")
    byId(tab === "proyector" ? "projector" : "game-title").focus({ preventScroll: true });
  scrollTo(0, 0);
  if (label) offerCheck(label, { atOnce: wanted.has("now"), prize: wanted.get("prize") });
  watching?.now();
}

export function hide() {
  closeDialogs();
  delete document.body.dataset.showing;
  byId("desk").hidden = byId("projector").hidden = true;
  open("", "");
}

/** Back leaves them open, where one would freeze the next screen, or put a private link on the projector. */
function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

async function look() {
  const before = scene()?.ledger.known;
  if (!before) return false;
  await sync(before.id);
  const failure = trouble(before.id);
  if (failure) throw failure;
  return before !== scene()?.ledger.known;
}
