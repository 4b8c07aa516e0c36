// All of the game page that marking doesn't need.

import { isFrozen } from "../cards/card.js";
import { takeArrival } from "../cards/links.js";
import * as cards from "../cards/store.js";
import { keepOffline } from "../core/offline.js";
import { openConsolation, startConsolation } from "../diploma/consolation-dialog.js";
import { openDiploma, startDiplomaDialog } from "../diploma/dialog.js";
import { startSample } from "../diploma/sample.js";
import { startGroupPanel } from "../groups/panel.js";
import { openEraseDialog, startEraseDialog } from "../keeping/erase-dialog.js";
import { offerNewCard } from "../keeping/new-card.js";
import { startRecoverDialog } from "../keeping/recover-dialog.js";
import { openReminder, startReminder } from "../keeping/reminder-dialog.js";
import { openSaveDialog, startSaveDialog } from "../keeping/save-dialog.js";
import { byId, startEach } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { startLists } from "./lists.js";
import { askForClues, shareProgress } from "./progress-sharing.js";
import { startQuestions } from "./questions.js";

/** @type {Record<string, (cardId: string) => unknown>} By button: what it does with the current card. */
const ACTIONS = {
  "open-diploma": openDiploma,
  "open-consolation": openConsolation,
  "share-progress": shareProgress,
  hurry: askForClues,
  "save-card": openSaveDialog,
  remind: openReminder,
  "new-card": replaceCard,
  "replace-expired": replaceCard,
  "open-erase": openEraseDialog,
};

export function startWidgets() {
  /** @type {(entry: [string, (cardId: string) => unknown]) => () => void} */
  const wiring =
    ([id, act]) =>
    () =>
      byId(id).addEventListener("click", () => act(cards.current()?.id ?? ""));
  startEach(
    ...Object.entries(ACTIONS).map(wiring),
    startDiplomaDialog,
    startCelebrating,
    startConsolation,
    startSample,
    startGroupPanel,
    startLists,
    startSaveDialog,
    startEraseDialog,
    startReminder,
    startRecoverDialog,
    startQuestions,
    () => cards.onChange(welcome),
    welcome,
    keepOffline,
  );
}

/** @param {string} id */
async function replaceCard(id) {
  if (!(await offerNewCard(id))) return;
  toast("Cartón nuevo. Tienes un mes.");
  byId("card").focus(); // Not a cell, which a second Enter would mark.
}

/** Opens the diploma of a bingo that is sung while its card is in view. */
function startCelebrating() {
  /** @type {string | null} The card that was last drawn without one. */
  let unsung = byId("card").matches("[data-sung=true].lands") ? (cards.current()?.id ?? null) : null;
  const look = () => {
    const card = cards.current();
    const isFresh = card?.sungMarks && card.id === cards.get(unsung)?.id;
    unsung = card && !card.sungMarks ? card.id : null;
    if (isFresh && !document.querySelector("dialog[open]")) openDiploma(card.id, { withFanfare: true });
  };
  cards.onChange(look);
  look();
}

/** Shows a card that a private link has brought, perhaps before this file came. */
function welcome() {
  const card = cards.get(takeArrival());
  if (!card || card.offered) return;
  if (card.sungMarks) openDiploma(card.id);
  else if (!isFrozen(card)) toast("Cartón recuperado, con todas sus desgracias.");
}
