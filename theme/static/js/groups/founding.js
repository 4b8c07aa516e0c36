// «Crear un grupo»

import * as cards from "../cards/store.js";
import { openDialog } from "../ui/dialog.js";
import { byId, setText } from "../ui/dom.js";
import { onSubmit } from "../ui/form.js";
import { canSit, cardHint, lastAlias, sit, withFreshCards } from "./sitting.js";

/** @param {string} id */
const input = (id) => byId(id, HTMLInputElement);

/** The one in which the current card is racing. */
function ownGroup() {
  const card = cards.current();
  return card && canSit(card) ? card.group : null;
}

export function startFounding() {
  const [form, dialog] = [byId("group-form", HTMLFormElement), byId("group-dialog", HTMLDialogElement)];
  /** @type {string | undefined} */
  let knownGroupId;
  byId("new-group").addEventListener("click", () => {
    const group = ownGroup();
    knownGroupId = group?.id;
    input("group-alias").value ||= lastAlias();
    const apart = `Tu cartón sigue en «${group?.name}», guardado en «Tus otros cartones»: aquí empezarás con uno nuevo.`;
    setText(byId("group-card-hint"), group ? apart : cardHint());
    openDialog(dialog);
  });
  onSubmit(form, async () => {
    const path = await found(new FormData(form), knownGroupId);
    if (!path) return;
    dialog.close();
    form.reset();
    location.assign(path);
  });
}

/**
 * @param {FormData} choices
 * @param {string | undefined} knownGroupId The one that the player knew their card to be in.
 * @returns {Promise<string | null>} The group's page. An attempt whose reply was lost may have founded it.
 */
function found(choices, knownGroupId) {
  const joinPolicy = choices.get("joinPolicy");
  const form = {
    name: input("group-name").value,
    alias: input("group-alias").value,
    joinPolicy,
    password: joinPolicy === "password" ? input("group-password").value : undefined,
    publicBoard: choices.get("board") === "public",
  };
  return withFreshCards(async () => {
    const group = ownGroup();
    if (group && group.id !== knownGroupId) return `/g/${group.id}#ya-creado`;
    const id = await sit("/api/groups", form, { withFresh: Boolean(group) });
    return id && `/g/${id}`;
  });
}
