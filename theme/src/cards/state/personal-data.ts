// Naming a diploma, and erasing what a card says about its player. Like the other actions, each is a pending step.

import { batch } from "@preact/signals";
import * as storage from "../../shared/storage";
import { extended, forgetRememberedNick } from "./actions";
import type { SavedCard } from "./saved-card";
import { stepOf, withoutKinds, withStep } from "./steps";
import { edit, updateLocal } from "./store";

/** With null, the field follows the server again. */
export const draftNick = (id: string, typed: string | null) =>
  updateLocal(id, { draftNick: typed, nickOverruled: false });

/** Publishes a name that has already been cleaned. An empty one removes the name. */
export function setNick(id: string, nick: string) {
  batch(() => {
    storage.write("nick", nick || null);
    draftNick(id, null);
    edit(id, (saved) => ({
      ...saved,
      pending: withStep(saved.pending, { kind: "name", nick, trail: nameTrail(saved) }),
    }));
  });
}

export function setFeminine(id: string, feminine: boolean) {
  edit(id, (saved) => {
    // An erasure edits this field too, and drops any pending choice.
    const earlier = stepOf(saved.pending, "gender") ?? stepOf(saved.pending, "erase");
    const trail = extended(earlier?.trail, saved.known.edits.feminine);
    return { ...saved, pending: withStep(saved.pending, { kind: "gender", feminine, trail }) };
  });
}

/** Takes the name, the title's gender, the email and the seat off a card, with every step that could bring them back. */
export function erase(id: string) {
  batch(() => {
    forgetRememberedNick();
    storage.write("alias", null);
    draftNick(id, null);
    edit(id, (saved) => {
      const kept = withoutKinds(saved.pending, "name", "gender", "takeSeat", "takeEmail");
      return { ...saved, pending: withStep(kept, { kind: "erase", trail: nameTrail(saved) }) };
    });
  });
}

/** Forgets how the last erasure ended. One that is still pending goes on. */
export const clearErasure = (id: string) => updateLocal(id, { erasure: null });

/** Naming and erasing edit the same field. An erasure drops any pending name, so a pending name is the later. */
const nameTrail = ({ pending, known }: SavedCard) =>
  extended((stepOf(pending, "name") ?? stepOf(pending, "erase"))?.trail, known.edits.nick);
