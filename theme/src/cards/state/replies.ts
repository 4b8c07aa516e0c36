// Reads a card from the server, and stores what a reply says.

import { batch } from "@preact/signals";
import { request } from "../../shared/api";
import { without } from "../../shared/queue";
import { forgetRememberedNick, rememberedNick } from "./actions";
import { type CardReply, unplayed, withReply } from "./saved-card";
import { type Step, withoutKinds } from "./steps";
import { put, savedCard, update } from "./store";

/** It reads an expired card too, for as long as the server has it. */
export const readCard = ({ id, secret }: { id: string; secret: string | null }) =>
  request("GET", `/api/cards/${id}?expired=true`, { secret });

/** Stores the server's view of a card, and removes the steps that the request carried. */
export function takeReply(id: string, reply: CardReply, sent: Step[] = []) {
  batch(() => {
    // A name that was erased on another device must not be offered here either.
    if (!reply.nick && savedCard(id)?.known.nick === rememberedNick()) forgetRememberedNick();
    update(id, (saved) => withReply({ ...saved, pending: without(saved.pending, ...sent) }, reply));
  });
}

/** Adds a card that the server sent. If the device has it already, its pending steps stay, except a discard. */
export function keepCard(reply: CardReply, secret: string) {
  const held = savedCard(reply.id);
  const saved = held?.known.id === reply.id ? held : withReply(unplayed(reply), reply);
  batch(() => {
    put({ ...saved, secret, pending: withoutKinds(saved.pending, "discard") });
    takeReply(reply.id, reply);
  });
}
