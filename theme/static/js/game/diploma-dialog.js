// The dialog that shows a bingo's diploma and takes the name to put on it.

import { clean, length, MAX_NICK } from "../rules/text.js";
import { offerSharing } from "../share/diploma.js";
import { byId, setText } from "../ui/dom.js";
import { setNick } from "./moves.js";
import { drawPlainDiploma } from "./plain-diploma.js";
import * as shelf from "./shelf.js";
import { bingoStanding, groupStanding } from "./standing.js";
import { onProgress, sync } from "./sync.js";

const TYPING_PAUSE = 700;
const NO_PICTURE =
  "Diploma verificado, pero la imagen no ha podido cargarse. Vuelve a abrirlo cuando tengas conexión.";

const dialog = byId("diploma", HTMLDialogElement);
const picture = byId("diploma-picture", HTMLImageElement);
const field = byId("nick", HTMLInputElement);
const download = byId("download", HTMLAnchorElement);

/** @type {string | null} */
let shownId = null;
let drawn = "";
let typingTimer = 0;

/** @param {shelf.Card} card */
const nickOf = (card) => card.unsentNick ?? card.nick ?? "";

/** @param {string} id */
export function openDiploma(id) {
  const card = shelf.get(id);
  if (!card) return;
  shownId = id;
  drawn = "";
  field.value = nickOf(card);
  setText(byId("nick-error"), "");
  if (!dialog.open) dialog.showModal();
  draw();
}

export function startDiplomaDialog() {
  shelf.onChange(draw);
  onProgress(draw);
  field.addEventListener("input", () => {
    clearTimeout(typingTimer);
    typingTimer = setTimeout(saveNick, TYPING_PAUSE);
  });
  field.addEventListener("change", saveNick);
  byId("nick-form").addEventListener("submit", (event) => {
    event.preventDefault();
    saveNick();
  });
  picture.addEventListener("load", draw);
  picture.addEventListener("error", draw);
  for (const link of [download, byId("verification")]) link.addEventListener("click", followOnceNamed);
}

function draw() {
  // Another tab may have registered the card under a new id.
  const card = shelf.get(shownId) ?? shelf.current();
  if (!dialog.open || !card?.sungMarks) return;
  shownId = card.id;
  const verified = shelf.isVerified(card);
  const nick = verified ? (card.nick ?? "") : nickOf(card);
  const wanted = JSON.stringify([card.id, verified, nick]);
  if (wanted !== drawn) {
    drawn = wanted;
    // The query only keeps the browser from reusing the picture with the old name.
    picture.src = verified ? `/v/${card.id}/diploma.png?at=${Date.now()}` : drawPlainDiploma(card, nick);
    picture.alt = `Diploma ${verified ? "" : "sin verificar "}de ${shelf.titleOf(card)}${nick && ` para ${nick}`}`;
    download.href = verified ? `/v/${card.id}/diploma.png` : picture.src;
    download.download = `diploma-bingo-${verified ? card.id : "sin-verificar"}.png`;
  }
  picture.hidden = picture.complete && picture.naturalWidth === 0;
  setText(byId("diploma-status"), picture.hidden ? NO_PICTURE : bingoStanding(card));
  setText(byId("diploma-group"), groupStanding(card));
  offerSharing(card);
  const verification = byId("verification", HTMLAnchorElement);
  verification.hidden = !verified;
  verification.href = `/v/${card.id}`;
}

function saveNick() {
  clearTimeout(typingTimer);
  const card = shelf.get(shownId);
  const nick = clean(field.value);
  const fits = length(nick) <= MAX_NICK;
  field.setAttribute("aria-invalid", String(!fits));
  setText(byId("nick-error"), fits ? "" : `Caben ${MAX_NICK} caracteres y has escrito ${length(nick)}.`);
  if (card && fits && nick !== nickOf(card)) setNick(card.id, nick);
  return fits;
}

/**
 * Someone who types a name and goes straight for the diploma must find the name on it.
 * @param {MouseEvent} event
 */
async function followOnceNamed(event) {
  const link = /** @type {HTMLElement} */ (event.currentTarget);
  if (!event.isTrusted) return;
  if (!saveNick()) {
    event.preventDefault();
    return field.focus();
  }
  const card = shelf.get(shownId);
  if (!card || !shelf.isVerified(card) || card.unsentNick === null) return;
  event.preventDefault();
  await sync();
  if (shelf.get(shownId)?.unsentNick === null) link.click();
}
