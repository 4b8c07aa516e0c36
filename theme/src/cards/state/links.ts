// Private links, which carry a card to another device. A link is stored until the server has answered for it.

import { batch, signal } from "@preact/signals";
import { explain, isRefusal } from "../../shared/api";
import * as storage from "../../shared/storage";
import { marked } from "../rules/card";
import { play } from "./actions";
import { type Card, isFrozen } from "./card";
import { keepCard, readCard } from "./replies";
import type { CardReply } from "./saved-card";
import { cardById, currentCard, updateLocal } from "./store";

const WAITING = "pendingLink.";

export const CUT_SHORT = "El enlace ha llegado cortado o mal copiado. Cópialo entero y prueba otra vez.";

/** The id of a card that a link has just brought, until the page has shown it. */
export const arrival = signal<string | null>(null);

/** The diploma of an organiser's own game has a page of its own, so this one is about to leave. */
export const isLeaving = () => Boolean(cardById(arrival.value)?.isOwnEvent);

/** Chat and mail apps leave a final dash out of a link, so something has to follow it. */
export const privatePath = ({ id, secret }: Pick<Card, "id" | "secret">) =>
  `/#card=${id}&k=${secret}${/[-_]$/.test(secret ?? "") ? "&fin" : ""}`;

function parse(text: string | null) {
  const [link, id, secret] = /#card=(\w+)&(?:amp;)?k=([\w-]+)/.exec(text ?? "") ?? [];
  return link && id && secret ? { link, id, secret } : null;
}

/** Takes a private link, alone or inside a message. Returns false if there is no whole link in the text. */
export function queueLink(text: string) {
  const found = parse(text);
  if (found) storage.write(WAITING + found.id, found.link);
  return found !== null;
}

/** The storage keys of the links that have yet to be opened. */
export const waitingLinks = () => storage.keys(WAITING);

/** Why a link opened nothing, until the player has been told. */
export const linkFailure = () => storage.read("linkFailure");

export const setLinkFailure = (reason: string | null) => storage.write("linkFailure", reason);

export async function openLink(key: string) {
  const link = parse(storage.read(key));
  const reply = link && (await readCard(link).catch(noteFailure));
  batch(() => {
    if (reply) receive(reply, link.secret);
    storage.write(key, null);
  });
}

function noteFailure(error: unknown) {
  if (!isRefusal(error, "not_found", "forbidden")) throw error;
  setLinkFailure(
    isRefusal(error, "forbidden")
      ? `${CUT_SHORT} Si está entero, es que se ha cambiado por otro.`
      : explain(error),
  );
  return null;
}

function receive(reply: CardReply, secret: string) {
  const here = currentCard();
  const isAnotherInPlay =
    here !== null && here.id !== reply.id && marked(here.marks) > 0 && !here.sungMarks && !isFrozen(here);
  keepCard(reply, secret);
  updateLocal(reply.id, { linkShown: true, offered: isAnotherInPlay && !reply.completedAt });
  // A diploma opens over the card in play, and a called game's diploma is never a card to play with.
  if (!isAnotherInPlay && !reply.event) play(reply.id);
  arrival.value = reply.id;
}
