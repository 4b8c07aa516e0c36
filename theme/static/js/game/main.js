// The game page.

import { keepOffline } from "../core/offline.js";
import { startGroupPanel } from "../groups/panel.js";
import { startLists } from "../keeping/lists.js";
import { startOpeningLinks } from "../keeping/owner-link.js";
import { startRecoverDialog } from "../keeping/recover-dialog.js";
import { startSaveDialog } from "../keeping/save-dialog.js";
import { startSuggestion } from "../keeping/suggestion.js";
import { startDiplomaSharing } from "../share/diploma.js";
import { startProgressSharing } from "../share/progress.js";
import { byId, pageData, setText, startEach } from "../ui/dom.js";
import { drawCard } from "./card-view.js";
import { openDiploma, startDiplomaDialog } from "./diploma-dialog.js";
import { startMarking } from "./marking.js";
import { takeNewCard } from "./moves.js";
import { startNewCard } from "./new-card.js";
import * as shelf from "./shelf.js";
import { cardStanding } from "./standing.js";
import { onProgress, startSync } from "./sync.js";

// A card can expire while the page stays open.
const REDRAW_EVERY = 30_000;

function draw() {
  const card = shelf.current() ?? takeNewCard(pageData("pool"));
  drawCard(card);
  setText(byId("standing"), cardStanding(card));
  byId("open-diploma").hidden = !card.sungMarks;
}

function startTable() {
  draw();
  shelf.onChange(draw);
  onProgress(draw);
  setInterval(draw, REDRAW_EVERY);
  byId("open-diploma").addEventListener("click", () => openDiploma(shelf.current()?.id ?? ""));
}

function startTheRest() {
  startEach(
    startNewCard,
    startGroupPanel,
    startDiplomaSharing,
    startProgressSharing,
    startLists,
    startSaveDialog,
    startRecoverDialog,
    startSuggestion,
    startOpeningLinks,
    startSync,
    keepOffline,
  );
}

startEach(startTable, startDiplomaDialog, startMarking);
setTimeout(startTheRest); // In a task of its own, so that a slow phone can take a tap in between.
