// A member's corner of the group's page: their seat, their alias and the way out.

import { play } from "../cards/moves.js";
import { seatLost } from "../cards/seat-words.js";
import { describe } from "../cards/standing.js";
import * as cards from "../cards/store.js";
import * as storage from "../core/storage.js";
import { clean } from "../rules/text.js";
import { openDialog } from "../ui/dialog.js";
import { byId, drawIfChanged, setText } from "../ui/dom.js";
import { onSubmit } from "../ui/form.js";
import { afterAsking, nextStep, stepNodes } from "./next-step.js";
import { command, forgetSeat, holder } from "./seats.js";
import { MOVING } from "./words.js";

/** @import { Card } from "../cards/card.js" */
/** @import { Summary } from "../rules/standings.js" */
/** @import { Stage } from "./next-step.js" */

/** @param {Stage} stage */
export function startMembership(stage) {
  const { groupId } = stage;
  const [dialog, field] = [byId("alias-dialog", HTMLDialogElement), byId("new-alias", HTMLInputElement)];
  byId("rename").addEventListener("click", () => {
    field.value = holder(groupId)?.group?.alias ?? "";
    openDialog(dialog);
  });
  onSubmit(byId("alias-form"), async () => {
    const body = { cardId: holder(groupId)?.id, alias: field.value, member: true };
    await command("POST", groupId, "/members", body).finally(stage.refresh);
    storage.write("alias", clean(body.alias));
    dialog.close();
  });
  byId("to-card").addEventListener("click", () => {
    const card = holder(groupId);
    if (card && !card.sungMarks) play(card.id);
  });
  byId("leave").addEventListener("click", () => offerToLeave(stage));
}

/**
 * @param {Stage} stage
 * @param {Card} card The one that holds the seat.
 * @param {Summary | null} summary
 */
export function drawMembership(stage, card, summary) {
  const own = summary?.own;
  const namesake = own && own.shownAs !== own.alias ? " Alguien más lleva tu alias: de ahí el número." : "";
  const inside = `Estás dentro, como ${own?.shownAs ?? card.group?.alias}.${namesake}`;
  setText(byId("own-alias"), card.replaces ? MOVING : inside);
  byId("rename").hidden = Boolean(card.replaces);

  const isAside = card.id !== cards.current()?.id;
  setText(byId("own-card"), isAside ? `Tu sitio lo ocupa el ${describe(card)}. Ahora juegas con otro.` : "");
  setText(byId("to-card"), isAside && !card.sungMarks ? "Jugar con ese cartón" : "Ir a mi cartón");

  const step = summary && !card.replaces ? nextStep(summary) : null;
  drawIfChanged(byId("next-step"), [step, summary?.race, summary?.wonAt], () => stepNodes(step, stage));
  byId("to-card").classList.toggle("primary", !step?.label);
}

/** @param {Stage} stage */
async function offerToLeave(stage) {
  const card = holder(stage.groupId);
  if (!card) return;
  const body = `${seatLost(card)} Conservas tu cartón y tus marcas.`;
  await afterAsking(stage, { title: "¿Salir del grupo?", body, yes: "Salir" }, async () => {
    await command("DELETE", stage.groupId, `/members/${holder(stage.groupId)?.id}`);
    forgetSeat(stage.groupId);
    return "Has salido del grupo.";
  });
}
