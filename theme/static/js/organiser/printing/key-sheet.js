// The private link on a sheet of its own, since a browser may forget a game before the night.

import { site } from "../../core/site.js";
import { longDate } from "../../rules/calendar.js";
import { copy } from "../../ui/clipboard.js";
import { byId, setText } from "../../ui/dom.js";
import { qrImage } from "../../ui/qr.js";
import { toast } from "../../ui/toast.js";
import * as gameStore from "../state/game-store.js";
import { redraw } from "../forms.js";
import { acting, showing } from "../state/open-game.js";

/** @import {Scene} from "../state/open-game.js" */

const LOOPBACK = /^((.+\.)?localhost|127\.[\d.]+|\[::1\])$/;

/** @param {Scene} now */
const privateLink = ({ game, ledger }) => `${site.url}/organizar#game=${game.id}&k=${ledger.secret}`;

/** @param {Scene} now */
const noteSaved = ({ game }) => gameStore.update(game.id, (ledger) => ({ ...ledger, keySaved: true }));

export function startKeySheet() {
  const address = new URL(site.url);
  if (LOOPBACK.test(address.hostname))
    setText(
      byId("key-warning"),
      `${address.host} solo existe en este ordenador: ningún móvil podrá abrir este QR.`,
    );
  byId("print-key").addEventListener("click", acting(printSheet));
  byId("copy-key").addEventListener("click", acting(copyLink));
  showing("always", draw);
}

/** @param {Scene} now */
function draw(now) {
  byId("key-reminder").hidden = Boolean(now.ledger.keySaved);
  // The key is in the page only while its sheet is showing.
  const link = now.tab === "llave" ? privateLink(now) : "";
  setText(byId("key-title"), now.game.title);
  setText(byId("key-link"), link);
  setText(byId("key-expiry"), `Vale hasta el ${longDate(now.game.expiresAt)}.`);
  redraw(byId("key-code"), link, () => (link ? [qrImage(link, "QR con la llave de la partida")] : []));
}

/** @param {Scene} now */
function printSheet(now) {
  print();
  noteSaved(now);
}

/** @param {Scene} now */
async function copyLink(now) {
  if (await copy(privateLink(now))) toast("Enlace copiado. Guárdalo donde solo lo veas tú.");
  noteSaved(now);
}
