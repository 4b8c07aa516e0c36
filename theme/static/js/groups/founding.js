// «Crear un grupo»

import * as cards from "../cards/store.js";
import { openDialog } from "../ui/dialog.js";
import { byId, setText } from "../ui/dom.js";
import { onSubmit } from "../ui/form.js";
import { canSit, cardHint, lastAlias, sit, withFreshCards } from "./sitting.js";

/** @param {string} id */
const input = (id) => byId(id, HTMLInputElement);

export function startFounding() {
  const [form, dialog] = [byId("group-form", HTMLFormElement), byId("group-dialog", HTMLDialogElement)];
  byId("new-group").addEventListener("click", () => {
    input("group-alias").value ||= lastAlias();
    setText(byId("group-card-hint"), cardHint());
    openDialog(dialog);
  });
  onSubmit(form, async () => {
    const path = await found(new FormData(form));
    if (!path) return;
    dialog.close();
    form.reset();
    location.assign(path);
  });
}

/**
 * @param {FormData} choices
 * @returns {Promise<string | null>} The group's page. An attempt whose reply was lost may have founded it.
 */
function found(choices) {
  const joinPolicy = choices.get("joinPolicy");
  const form = {
    name: input("group-name").value,
    alias: input("group-alias").value,
    joinPolicy,
    password: joinPolicy === "password" ? input("group-password").value : undefined,
    publicBoard: choices.get("board") === "public",
  };
  return withFreshCards(async () => {
    const card = cards.current();
    if (card?.group && canSit(card)) return `/g/${card.group.id}#ya-creado`;
    const id = await sit("/api/groups", form);
    return id && `/g/${id}`;
  });
}
