// The owner's tools. Each says what it will do to the board that the owner was looking at.

import * as notes from "../cards/group-notes.js";
import { counted } from "../rules/text.js";
import { openDialog } from "../ui/dialog.js";
import { byId, setText } from "../ui/dom.js";
import { onSubmit } from "../ui/form.js";
import { toast } from "../ui/toast.js";
import { afterAsking, offerRace } from "./next-step.js";
import { command, forgetSeat } from "./seats.js";
import { verdict } from "./words.js";

/** @import { Member, Summary } from "../rules/standings.js" */
/** @import { Stage } from "./next-step.js" */

const passwordDialog = () => byId("password-dialog", HTMLDialogElement);

/** @param {Stage} stage */
export function startPresiding(stage) {
  /** @type {Record<string, (stage: Stage, summary: Summary) => unknown>} By button. */
  const tools = {
    "next-race": offerRace,
    annul: offerToAnnul,
    "set-password": (_, summary) => offerPassword(summary),
    "drop-password": offerToOpen,
    "close-group": offerToClose,
  };
  for (const [id, use] of Object.entries(tools)) {
    byId(id).addEventListener("click", () => {
      const summary = notes.get(stage.groupId)?.latest;
      if (summary) use(stage, summary);
    });
  }
  byId("keep-password").addEventListener("click", () => passwordDialog().close());
  onSubmit(byId("password-form"), async () => {
    const password = byId("new-password", HTMLInputElement).value;
    await command("PATCH", stage.groupId, "", { password }).finally(stage.refresh);
    passwordDialog().close();
    toast("Contraseña guardada. Los miembros siguen dentro.");
  });
}

/** @param {Summary} summary */
export function drawPresiding({ wonAt, joinPolicy }) {
  byId("next-race").hidden = wonAt !== null; // It is then at the top of the page.
  byId("annul").hidden = wonAt === null;
  byId("drop-password").hidden = joinPolicy === "open";
  setText(byId("set-password"), joinPolicy === "open" ? "Poner contraseña" : "Cambiar la contraseña");
}

/**
 * @param {Stage} stage
 * @param {Summary} summary
 * @param {Member} member
 */
export async function offerToRemove(stage, summary, { cardId, shownAs, racesWon }) {
  const wins = racesWon.length ? `, con ${counted(racesWon.length, "victoria", "victorias")}` : "";
  const stillWon = racesWon.includes(summary.race)
    ? " La carrera seguirá ganada: si su bingo era falso, anula además la victoria."
    : "";
  const body = `${shownAs} sale del marcador${wins}, pero conserva su cartón.${stillWon}`;
  const question = { title: "¿Expulsar del grupo?", body, yes: "Expulsar" };
  const removal = () => command("DELETE", stage.groupId, `/members/${cardId}`).then(() => "");
  if (!(await afterAsking(stage, question, removal))) return;
  const wayBack = summary.joinPolicy === "open" ? "con el enlace" : "con la contraseña de ahora";
  offerPassword(summary, `${shownAs} ya no está, pero podría volver ${wayBack}. `);
}

/**
 * @param {Summary} summary
 * @param {string} [reason]
 */
function offerPassword({ joinPolicy }, reason = "") {
  setText(
    byId("password-dialog-title"),
    joinPolicy === "open" ? "Poner contraseña" : "Cambiar la contraseña",
  );
  setText(
    byId("password-reason"),
    `${reason}La que escribas aquí se pedirá a quien entre desde ahora. Los miembros siguen dentro.`,
  );
  byId("new-password", HTMLInputElement).value = "";
  openDialog(passwordDialog());
}

/** @param {Stage} stage */
function offerToOpen(stage) {
  const body = "Podrá entrar cualquiera que tenga el enlace, también quien haya sido expulsado.";
  return afterAsking(stage, { title: "¿Quitar la contraseña?", body, yes: "Quitarla" }, async () => {
    await command("PATCH", stage.groupId, "", { password: null });
    return "Ya no hay contraseña.";
  });
}

/**
 * @param {Stage} stage
 * @param {Summary} summary
 */
function offerToAnnul(stage, { race, wonAt, winnerAlias, winnerCardId, members }) {
  const next = members.find(
    ({ cardId, place, completedAt }) => place && completedAt && cardId !== winnerCardId,
  );
  const body = [
    winnerAlias &&
      `${winnerAlias} pierde esta victoria, aunque conserva su diploma y puede intentarlo con otro cartón.`,
    next ? `Gana ${next.shownAs}, que cantó después.` : "La carrera vuelve a estar abierta.",
    "No se puede deshacer.",
  ];
  const question = { title: "¿Anular la victoria?", body: body.filter(Boolean).join(" "), yes: "Anular" };
  return afterAsking(stage, question, async () => {
    const after = await command("POST", stage.groupId, "/annul", { wonAt });
    return after.race === race
      ? `Victoria anulada. ${verdict(after)}`
      : "Ya ha empezado otra carrera: no se ha anulado nada.";
  });
}

/**
 * @param {Stage} stage
 * @param {Summary} summary
 */
function offerToClose(stage, { count }) {
  const whom = count > 1 ? ` para sus ${count} miembros` : "";
  const body = `El grupo, su marcador y sus victorias desaparecen${whom}. Los cartones y los diplomas se quedan.`;
  return afterAsking(stage, { title: "¿Cerrar el grupo?", body, yes: "Cerrar para siempre" }, async () => {
    await command("DELETE", stage.groupId, "");
    forgetSeat(stage.groupId);
    return "";
  });
}
