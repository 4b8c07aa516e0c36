// A private link in the address bar, and the cover that hides any other card until the link has opened.

import { signal } from "@preact/signals";
import { CUT_SHORT, isLeaving, queueLink, setLinkFailure, waitingLinks } from "../state/links";
import { isBehind } from "../state/sync";

const isDismissed = signal(false);

export const isCovered = () => (waitingLinks().length > 0 || isLeaving()) && !isDismissed.value;

export const linkDelay = () =>
  waitingLinks().length > 0 && isBehind() ? "Sin conexión: abriremos tu enlace en cuanto vuelva." : "";

export function startOpeningLinks() {
  addEventListener("hashchange", takeFromAddressBar);
  takeFromAddressBar();
}

function takeFromAddressBar() {
  const { hash, pathname } = location;
  if (!hash.startsWith("#card=")) return;
  history.replaceState(history.state, "", pathname); // The secret leaves the address bar at once.
  isDismissed.value = false;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (!queueLink(hash)) setLinkFailure(CUT_SHORT);
}

export const OpeningCover = () => (
  <div class="carton-void opaque" id="opening" hidden={!isCovered()}>
    <p class="stamp ink" role="status">
      Abriendo tu cartón…
    </p>
    <p id="opening-delay" role="status">
      {isCovered() && linkDelay()}
    </p>
    {isBehind() && (
      <button class="button" id="play-meanwhile" type="button" onClick={() => (isDismissed.value = true)}>
        Jugar con otro mientras tanto
      </button>
    )}
  </div>
);
