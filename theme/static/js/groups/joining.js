// The form on a group's page.

import * as cards from "../cards/store.js";
import { ask } from "../ui/ask.js";
import { byId, el } from "../ui/dom.js";
import { onSubmit } from "../ui/form.js";
import { canSit, cardForGroup, lastAlias, leave, sit } from "./requests.js";

/**
 * @param {string} groupId
 * @param {() => void} joined
 */
export function startJoining(groupId, joined) {
  byId("alias", HTMLInputElement).value ||= lastAlias();
  describeCard();
  cards.onChange(describeCard);
  onSubmit(byId("join"), async () => (await join(groupId)) && joined());
}

function describeCard() {
  const card = cards.current();
  const hint = byId("join-hint");
  if (card?.sungMarks) {
    const diploma = el("a", { href: "/#diplomas" }, "Mis diplomas");
    hint.replaceChildren(
      "Tu cartón ya tiene bingo: entrarás con uno nuevo. El diploma sigue en ",
      diploma,
      ".",
    );
  } else if (card) {
    hint.textContent = canSit(card)
      ? "Entras con el cartón que ya tienes, con sus marcas."
      : "Tu cartón ha caducado o no consta en el registro: entrarás con uno nuevo.";
  }
}

/** @param {string} groupId */
async function join(groupId) {
  const form = {
    alias: byId("alias", HTMLInputElement).value,
    password: document.querySelector("#password") ? byId("password", HTMLInputElement).value : undefined,
  };
  const card = await cardForGroup();
  const enter = () => sit(`/api/groups/${groupId}/members`, card, form);
  try {
    return await enter();
  } catch (error) {
    // The password has been accepted by now, so nobody gives up a seat for a door that won't open.
    if (/** @type {{code?: string}} */ (error).code !== "already_in_group" || !card.group) throw error;
    const moving = await ask({
      title: "¿Cambiar de grupo?",
      body: `Un cartón solo cabe en un grupo, y el tuyo está en «${card.group.name}». Conservas tus marcas.`,
      choices: { yes: "Salir de ese y entrar" },
      cancel: "Me quedo donde estoy",
    });
    if (!moving) return null;
    await leave(card);
    return enter();
  }
}
