// The private link on a sheet of its own, since a browser may forget a game before the night.

import { site } from "../../core/site.js";
import { longDate } from "../../rules/calendar.js";
import { copy } from "../../ui/clipboard.js";
import { byId, drawIfChanged, el, setText } from "../../ui/dom.js";
import { qrImage } from "../../ui/qr.js";
import { toast } from "../../ui/toast.js";
import { codeWarning } from "../forms.js";
import * as gameStore from "../state/game-store.js";
import { acting, showing } from "../state/open-game.js";

/** @import {Scene} from "../state/open-game.js" */

/** @param {Scene} now */
const privateLink = ({ game, ledger }) => `${site.url}/organizar#game=${game.id}&k=${ledger.secret}`;

/** @param {Scene} now */
const noteSaved = ({ game }) => gameStore.update(game.id, (ledger) => ({ ...ledger, keySaved: true }));

export function startKeySheet() {
  setText(byId("key-warning"), codeWarning());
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
  drawIfChanged(byId("key-link"), link, () => (link ? legible(link, now.ledger.secret) : []));
  setText(byId("key-expiry"), `Vale hasta el ${longDate(now.game.expiresAt)}.`);
  drawIfChanged(byId("key-code"), link, () => (link ? [qrImage(link, "QR con la llave de la partida")] : []));
}

/**
 * The link with its key in groups of four, where each character's look tells a capital from a digit.
 * @param {string} link
 * @param {string} key Its end.
 */
function legible(link, key) {
  /** @param {string} character */
  const marked = (character) => {
    if (/\d/.test(character)) return el("u", {}, character);
    return /[A-Z]/.test(character) ? el("b", {}, character) : character;
  };
  const groups = (key.match(/.{1,4}/g) ?? []).map((group) => el("span", {}, ...[...group].map(marked)));
  return [el("span", { class: "address" }, link.slice(0, -key.length)), ...groups];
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
