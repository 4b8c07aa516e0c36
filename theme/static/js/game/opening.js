// A private link in the address bar, and the cover that hides any other card until it has opened.

import { CUT_SHORT, queueLink, setLinkFailure, waitingLinks } from "../cards/links.js";
import { isBehind, onNews } from "../cards/sync.js";
import { byId, setText } from "../ui/dom.js";

let dismissed = false;

export function startOpeningLinks() {
  onNews(draw);
  byId("play-meanwhile").addEventListener("click", () => {
    dismissed = true;
    draw();
  });
  addEventListener("hashchange", takeFromAddressBar);
  takeFromAddressBar();
  draw();
}

function takeFromAddressBar() {
  if (!location.hash.startsWith("#card=")) return;
  dismissed = false;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (!queueLink(location.hash)) setLinkFailure(CUT_SHORT);
  history.replaceState(null, "", location.pathname); // The secret leaves the address bar at once.
}

function draw() {
  const isWaiting = waitingLinks().length > 0;
  const isCovered = isWaiting && !dismissed;
  byId("opening").hidden = !isCovered;
  byId("play-meanwhile").hidden = !isBehind();
  for (const part of document.querySelectorAll(".carton-row, #actions"))
    part.toggleAttribute("inert", isCovered);
  const delay = isWaiting && isBehind() ? "Sin conexión: abriremos tu enlace en cuanto vuelva." : "";
  setText(byId("opening-delay"), isCovered ? delay : "");
  setText(byId("link-waiting"), isCovered ? "" : delay);
}
