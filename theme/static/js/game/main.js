// The game page. It starts with what marking needs, and fetches the dialogs afterwards.

import { takeNewCard } from "../cards/moves.js";
import { warnings } from "../cards/standing.js";
import * as cards from "../cards/store.js";
import { onNews, startSync } from "../cards/sync.js";
import { byId, pageData, setText, startEach } from "../ui/dom.js";
import { guardDoubleTaps } from "../ui/double-tap.js";
import { drawActions } from "./actions.js";
import { drawCard } from "./card-view.js";
import { startMarking } from "./marking.js";
import { startOpeningLinks } from "./opening.js";

// A card can expire while the page stays open.
const REDRAW_EVERY = 30_000;
const HALF_LOADED =
  "No se ha podido cargar toda la página. Puedes marcar; para lo demás, recárgala con conexión.";

function draw() {
  const card = cards.current() ?? takeNewCard(pageData("pool"));
  drawCard(card);
  drawActions(card);
  setText(byId("standing"), warnings(card).join("\n"));
}

function startTable() {
  draw();
  onNews(draw);
  setInterval(draw, REDRAW_EVERY);
}

async function startTheRest() {
  document.head.append(byId("later-styles", HTMLTemplateElement).content);
  try {
    (await import("./widgets.js")).startWidgets();
    for (const button of document.querySelectorAll("[data-later]")) button.removeAttribute("disabled");
  } catch {
    setText(byId("half-loaded"), HALF_LOADED);
  }
}

startEach(
  guardDoubleTaps,
  startOpeningLinks,
  startTable,
  startMarking,
  () => startSync({ follow: true }),
  startTheRest,
);
