// The private link that carries a card to another device, and opening one.

import { ApiError, explain, request } from "../core/api.js";
import { site } from "../core/site.js";
import * as storage from "../core/storage.js";
import { openDiploma } from "../game/diploma-dialog.js";
import { merged } from "../game/errands.js";
import * as shelf from "../game/shelf.js";
import { marked, SITUATIONS, serial } from "../rules/card.js";
import { ask } from "../ui/ask.js";
import { toast } from "../ui/toast.js";

const RETRY = 10_000;
const UNREADABLE = "Ese no es un enlace privado entero. Tiene que llevar «#card=» y «&k=».";

/** @param {shelf.Card} card */
export const ownerLink = ({ id, secret }) => `${site.url}/#card=${id}&k=${secret}`;

export function startOpeningLinks() {
  const fromAddressBar = () => {
    if (!location.hash.startsWith("#card=")) return;
    // The secret leaves the address bar at once, so it waits here until the server has answered.
    storage.write("pendingLink", location.hash);
    history.replaceState(null, "", location.pathname);
    openPending({ quietly: false });
  };
  addEventListener("hashchange", fromAddressBar);
  if (location.hash.startsWith("#card=")) fromAddressBar();
  else openPending({ quietly: true });
}

/** @param {{quietly: boolean}} options */
async function openPending({ quietly }) {
  const link = storage.read("pendingLink");
  if (!link) return;
  try {
    const card = await fetchCard(link);
    storage.write("pendingLink", null);
    await offerToPlay(card);
  } catch (error) {
    if (error instanceof ApiError && error.isTemporary) {
      if (!quietly) toast("Sin conexión: abriremos tu enlace en cuanto vuelva.");
      setTimeout(openPending, RETRY, { quietly: true });
      return;
    }
    storage.write("pendingLink", null);
    await ask({ title: "Ese enlace no abre nada", body: explain(error), choices: {}, cancel: "Entendido" });
  }
}

/**
 * Puts a link's card on the shelf, keeping any marks that this device has yet to send.
 * @param {string} text The link, alone or inside a message.
 */
export async function fetchCard(text) {
  const [, id, secret] = /#card=(\w+)&(?:amp;)?k=([\w-]+)/.exec(text) ?? [];
  if (!secret) throw new ApiError("invalid", UNREADABLE, 400);
  const reply = await request("GET", `/api/cards/${id}`, { secret });
  const held = shelf.get(reply.id) ?? shelf.make({ ...pick(reply), id: reply.id });
  const card = { ...merged(held, reply), secret, discarded: false, linkShown: true };
  shelf.put(card);
  return card;
}

/** @param {Pick<shelf.Card, "cells" | "marks" | "createdAt" | "expiresAt">} reply */
const pick = ({ cells, marks, createdAt, expiresAt }) => ({ cells, marks, createdAt, expiresAt });

/**
 * Whichever card the player doesn't choose is set aside, not lost.
 * @param {shelf.Card} card
 */
export async function offerToPlay(card) {
  const current = shelf.current();
  if (current && current.id !== card.id && marked(current.marks) > 0) {
    const chosen = await ask({
      title: "Aquí ya hay otro cartón",
      body: `Este dispositivo juega con ${describe(current)}, y el enlace abre ${describe(card)}. El que no elijas queda guardado más abajo.`,
      choices: { link: "Usar el del enlace" },
      cancel: "Seguir con el de aquí",
    });
    if (!chosen) return;
  }
  play(card.id);
  if (card.sungMarks) openDiploma(card.id);
  else toast("Cartón recuperado, con todas sus desgracias.");
}

/**
 * Makes a card the current one. The one before is dropped only if nobody could miss it.
 * @param {string} id
 */
export function play(id) {
  const [before, card] = [shelf.current(), shelf.get(id)];
  if (!card) return;
  shelf.put(card, { play: true });
  const isBlank = before && !(marked(before.marks) || before.sungMarks || before.group || before.linkShown);
  if (isBlank && before.id !== card.id) shelf.update(before.id, () => ({ discarded: true }));
}

/** @param {shelf.Card} card */
export function describe(card) {
  const name = card.secret ? `el n.º ${serial(card.id)}` : "uno sin registrar";
  return `${name} (${card.sungMarks ? "con bingo" : `${marked(card.marks)} de ${SITUATIONS}`})`;
}
