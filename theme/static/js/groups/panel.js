// The game page's corner for groups: the player's own, or a way to create one.

import { isFrozen } from "../cards/card.js";
import * as cards from "../cards/store.js";
import { byId, setText } from "../ui/dom.js";
import { onSubmit } from "../ui/form.js";
import { canSit, cardForGroup, lastAlias, sit } from "./requests.js";

/** @param {string} id */
const input = (id) => byId(id, HTMLInputElement);

export function startGroupPanel() {
  draw();
  cards.onChange(draw);
  const form = byId("group-form", HTMLFormElement);
  byId("new-group").addEventListener("click", () => {
    input("group-alias").value ||= lastAlias();
    byId("group-card-hint").hidden = canSit(cards.current());
    byId("group-dialog", HTMLDialogElement).showModal();
  });
  form.addEventListener("change", () => {
    byId("group-password-field").hidden = new FormData(form).get("joinPolicy") === "open";
  });
  onSubmit(form, () => create(new FormData(form)));
}

function draw() {
  const card = cards.current();
  const group = card && !isFrozen(card) ? card.group : null;
  byId("no-group").hidden = Boolean(group);
  byId("own-group").hidden = !group;
  if (!group) return;
  setText(byId("own-group-name"), group.name);
  setText(byId("own-group-place"), `Juegas como ${group.alias}${card?.groupWinner ? ", y has ganado" : ""}.`);
  byId("own-group-link", HTMLAnchorElement).href = `/g/${group.id}`;
}

/** @param {FormData} choices */
async function create(choices) {
  const joinPolicy = choices.get("joinPolicy");
  const group = await sit("/api/groups", await cardForGroup(), {
    name: input("group-name").value,
    alias: input("group-alias").value,
    joinPolicy,
    password: joinPolicy === "password" ? input("group-password").value : undefined,
    publicBoard: choices.get("board") === "public",
  });
  byId("group-dialog", HTMLDialogElement).close();
  location.assign(`/g/${group.id}`);
}
