// An open game: its heading, its tabs and how it stands with the server.

import { poll } from "../core/poll.js";
import * as storage from "../core/storage.js";
import { clashIn } from "../rules/catch-up.js";
import { readLabel } from "../rules/labels.js";
import { isBehind } from "../rules/ledger.js";
import { byId, setText, startEach } from "../ui/dom.js";
import { startBatches } from "./printing/batches.js";
import { startBoard } from "./calling/board.js";
import { startCalling } from "./calling/calls.js";
import { offerCheck, startChecking } from "./checking/check.js";
import { startConflict } from "./calling/conflict.js";
import { startDiploma } from "./checking/diploma.js";
import * as gameStore from "./state/game-store.js";
import { startKeySheet } from "./printing/key-sheet.js";
import { open, scene, showing } from "./state/open-game.js";
import { startPodiums } from "./checking/podiums.js";
import { startPrintOptions } from "./printing/print-options.js";
import { startProjector } from "./calling/projector.js";
import { startSettings } from "./printing/settings.js";
import { startStage } from "./calling/stage.js";
import { sync, trouble } from "./state/sync.js";

/** @import {Scene} from "./state/open-game.js" */

const TABS = ["imprimir", "cantar", "comprobar", "premios", "ajustes", "llave", "proyector"];

const watching = poll(look, { fastest: 2000, slowest: 5000 });
let survivesReload = false;

/**
 * @param {string} id
 * @param {URLSearchParams} wanted
 * @param {Promise<boolean>} keptOffline
 */
export function show(id, wanted, keptOffline) {
  const label = readLabel(wanted.get("label") ?? "");
  const known = gameStore.get(id)?.known;
  // Whoever is handed the key in the middle of a round has come to check, not to call.
  const hasComeToCheck = label || (wanted.has("k") && known?.calls.length);
  const usual = hasComeToCheck ? "comprobar" : known?.printed ? "cantar" : "imprimir";
  const tab = TABS.find((each) => each === wanted.get("tab")) ?? usual;
  // The key and the label leave the address, which may end up on a projector.
  history.replaceState(null, "", `#game=${id}&tab=${tab}`);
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
  if (label) offerCheck(label, wanted.has("now"));
  watching.now();
  keptOffline.then((kept) => {
    survivesReload = kept;
    gameStore.changed();
  });
}

export function hide() {
  delete document.body.dataset.showing;
  byId("desk").hidden = byId("projector").hidden = true;
  open("", "");
}

async function look() {
  const before = scene()?.game;
  if (before) await sync(before.id);
  return before?.revision !== scene()?.game.revision;
}

/** @param {Scene} now */
function draw(now) {
  document.title = `${now.game.title} · El Bingo del Cargador`;
  setText(byId("game-title"), now.game.title);
  const [mood, words] = standing(now);
  byId("standing").dataset.mood = mood;
  setText(byId("standing"), words);
}

/**
 * @param {Scene} now
 * @returns {["good" | "wary", string]}
 */
function standing({ game, ledger, batches }) {
  const failure = trouble(game.id);
  if (failure && !failure.isTemporary) return ["wary", `${failure.message} Lo que ves es la copia de aquí.`];
  if (clashIn(ledger))
    return ["wary", "Las bolas de aquí no se envían hasta que elijas una de las dos listas."];
  if (!storage.isDurable())
    return ["wary", "Este navegador no puede guardar la partida: no cierres la página sin guardar su llave."];
  if (failure)
    return ["wary", `Sin conexión. ${isBehind(ledger) ? "Se enviará todo al volver." : "Puedes seguir."}`];
  if (batches.length < game.batches.length)
    return ["wary", `Descargando cartones: lote ${batches.length + 1} de ${game.batches.length}…`];
  return ["good", survivesReload ? "Al día. Aguanta sin wifi." : "Al día. Aguanta sin wifi si no recargas."];
}

export function startDesk() {
showing("always", draw);
gameStore.onChange(() => {
  // It was deleted, here or in another tab.
  if (document.body.dataset.showing && !scene()) location.hash = "partidas";
});
startEach(
  startPrintOptions,
  startBatches,
  startCalling,
  startBoard,
  startChecking,
  startPodiums,
  startDiploma,
  startProjector,
  startStage,
  startConflict,
  startSettings,
  startKeySheet,
);
}
