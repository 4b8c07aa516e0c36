// The name on a diploma. Typing makes a draft, and only accepting it publishes it.

import { nickOf } from "../cards/card.js";
import { draftNick, rememberedNick, setNick } from "../cards/moves.js";
import { nickExposure } from "../cards/seat-words.js";
import * as cards from "../cards/store.js";
import { clean, isBlank, length, MAX_NICK } from "../rules/text.js";
import { byId, setText } from "../ui/dom.js";

/** @import { Card } from "../cards/card.js" */

const OVERRULED =
  "El nombre se cambió o se borró desde otro dispositivo, así que este no se ha publicado. Si lo quieres, pulsa «Guardar».";

const field = () => byId("nick", HTMLInputElement);

/** Whether the draft has been touched since the dialog opened. One from another day may be long regretted. */
let isFresh = false;

/** @param {() => string} shownId */
export function startNameForm(shownId) {
  field().addEventListener("input", () => {
    isFresh = true;
    showError("");
    draftNick(shownId(), field().value);
  });
  byId("nick-form").addEventListener("submit", (event) => {
    event.preventDefault();
    acceptName(shownId());
  });
  byId("diploma").addEventListener("close", () => {
    isFresh = false;
  });
  byId("nick-offer").addEventListener("click", () => setNick(shownId(), rememberedNick()));
}

/** @param {Card} card */
export function drawName(card) {
  const shown = card.draftNick ?? nickOf(card);
  if (field().value !== shown) field().value = shown;
  const offered = shown === "" && card.draftNick === null ? rememberedNick() : "";
  byId("nick-offer").hidden = !offered;
  setText(byId("nick-offer"), offered && `Firmar como «${offered}»`);
  const isDraft = clean(shown) !== nickOf(card);
  setText(byId("nick-draft"), card.nickOverruled ? OVERRULED : "");
  byId("nick-save").classList.toggle("primary", isDraft);
  setText(
    byId("nick-hint"),
    `${isDraft ? "Sin guardar" : "Opcional"}. Lo verá quien tenga el enlace. ${nickExposure(card)}`,
  );
}

/**
 * For whoever types a name and goes straight for the diploma, and must find the name there.
 * @param {string} id
 * @returns {boolean} False if it doesn't fit.
 */
export const acceptFreshName = (id) => !isFresh || acceptName(id);

/**
 * Publishes the draft, if there is one.
 * @param {string} id
 * @returns {boolean} False if it doesn't fit.
 */
function acceptName(id) {
  const draft = cards.get(id)?.draftNick ?? null;
  if (draft === null) return true;
  const nick = isBlank(draft) ? "" : clean(draft);
  const fits = length(nick) <= MAX_NICK;
  showError(fits ? "" : `Caben ${MAX_NICK} caracteres y has escrito ${length(nick)}.`);
  isFresh &&= !fits;
  if (fits) setNick(id, nick);
  else field().focus();
  return fits;
}

/** @param {string} message */
function showError(message) {
  field().setAttribute("aria-invalid", String(message !== ""));
  setText(byId("nick-error"), message);
}
