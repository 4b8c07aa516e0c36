// Suggests saving the card, once, in the browsers that are apt to lose it.

import * as storage from "../core/storage.js";
import * as shelf from "../game/shelf.js";
import { marked } from "../rules/card.js";
import { byId } from "../ui/dom.js";
import { openSaveDialog } from "./save-dialog.js";

// Safari, and so every browser on iOS, erases a site's storage after a week away. Apps' own browsers keep theirs apart.
const FORGETFUL = /iPhone|iPad|^(?!.*(Chrome|Android)).*Safari|; wv\)|Instagram|FBA[NV]|Telegram|Twitter/;

const isAtRisk = () =>
  !storage.isDurable() ||
  (FORGETFUL.test(navigator.userAgent) && !matchMedia("(display-mode: standalone)").matches);

export function startSuggestion() {
  const suggestion = byId("save-suggestion");
  shelf.onChange(() => {
    const card = shelf.current();
    if (card?.linkShown) suggestion.hidden = true;
    const isWorthKeeping = card && shelf.isRegistered(card) && marked(card.marks) > 0 && !card.linkShown;
    if (!isWorthKeeping || storage.read("saveSuggested") || !isAtRisk()) return;
    storage.write("saveSuggested", "true");
    suggestion.hidden = false;
  });
  byId("accept-suggestion").addEventListener("click", () => openSaveDialog(shelf.current()));
}
