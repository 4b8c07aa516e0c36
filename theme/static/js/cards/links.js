// Private links, which carry a card to another device. One that is being opened waits here for the server.

import { explain, isRefusal } from "../core/api.js";
import * as storage from "../core/storage.js";
import { marked } from "../rules/card.js";
import { isFrozen, make } from "./card.js";
import { play } from "./moves.js";
import { merged, read } from "./replies.js";
import * as cards from "./store.js";

/** @import { Card } from "./card.js" */

const WAITING = "pendingLink"; // Each waiting link has a key that starts so.

export const CUT_SHORT = "El enlace ha llegado cortado o mal copiado. Cópialo entero y prueba otra vez.";

/** @type {string | null} */
let arrived = null;

/** The id of the card that a link has brought since this was last asked, if any. */
export function takeArrival() {
  const id = arrived;
  arrived = null;
  return id;
}

/**
 * Chat and mail apps leave a final dash out of a link, so something follows it.
 * @param {Card} card
 */
export const privatePath = ({ id, secret }) =>
  `/#card=${id}&k=${secret}${/[-_]$/.test(secret ?? "") ? "&fin" : ""}`;

/** @param {string | null} text */
function parse(text) {
  const [link, id, secret] = /#card=(\w+)&(?:amp;)?k=([\w-]+)/.exec(text ?? "") ?? [];
  return link ? { link, id, secret } : null;
}

/**
 * @param {string} text A private link, alone or inside a message.
 * @returns {boolean} False if there is no whole link in it.
 */
export function queueLink(text) {
  const found = parse(text);
  if (found) storage.write(`${WAITING}.${found.id}`, found.link);
  cards.changed();
  return found !== null;
}

export const waitingLinks = () => storage.keys(WAITING);

/** Why a link opened nothing, until the player has been told. */
export const linkFailure = () => storage.read("linkFailure");

/** @param {string | null} reason */
export function setLinkFailure(reason) {
  storage.write("linkFailure", reason);
  cards.changed();
}

/**
 * Puts a link's card on the device, keeping whatever this device has yet to send of it.
 * @param {string} key One of `waitingLinks()`.
 */
export async function openLink(key) {
  const link = parse(storage.read(key));
  const reply =
    link &&
    (await read(link).catch((error) =>
      isRefusal(error, "not_found", "forbidden")
        ? setLinkFailure(isRefusal(error, "forbidden") ? CUT_SHORT : explain(error))
        : Promise.reject(error),
    ));
  if (link && reply) take(reply, link.secret);
  storage.write(key, null);
  if (reply) arrived = reply.id;
  cards.changed();
}

/**
 * @param {any} reply
 * @param {string} secret
 */
function take(reply, secret) {
  const { id, cells, marks, createdAt, expiresAt } = reply;
  const held = cards.get(id);
  const card =
    held?.id === id ? /** @type {Card} */ (held) : make({ id, cells, marks, createdAt, expiresAt });
  const here = cards.current();
  const isContested =
    here !== null && here.id !== id && marked(here.marks) > 0 && !here.sungMarks && !isFrozen(here);
  const revived = { ...card, secret, discarded: false, seen: null, linkShown: true };
  cards.put({ ...merged(revived, reply), offered: isContested && !reply.completedAt });
  // A diploma opens over whatever is in play, and a called game's is no card to play with.
  if (!isContested && !reply.event) play(id);
}
