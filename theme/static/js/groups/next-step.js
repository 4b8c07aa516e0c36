// What a member can do about the race, on the game page and on the board alike.

import { explain, isRefusal } from "../core/api.js";
import * as clock from "../core/clock.js";
import { offerNewCard } from "../keeping/new-card.js";
import { dayAndHour } from "../rules/calendar.js";
import { presides } from "../rules/standings.js";
import { ask } from "../ui/ask.js";
import { button, el } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { command, holder } from "./seats.js";

/** @import { Summary } from "../rules/standings.js" */

/**
 * @typedef {object} Stage The page that offers the step.
 * @property {string} groupId
 * @property {() => unknown} refresh
 * @property {() => unknown} showCard Called once a new card has been dealt.
 *
 * @typedef {{text: string, label?: string, act?: (stage: Stage) => unknown}} Step
 */

const UNANSWERED =
  "El servidor no ha respondido, así que no sabemos si se ha hecho. Mira el marcador antes de repetir.";

let isActing = false;

/**
 * @param {Summary} summary
 * @returns {Step | null}
 */
export function nextStep(summary) {
  const { own, race, wonAt, anyoneMayStartAt, ownerName } = summary;
  if (!own) return null;
  const annulled =
    own.annulled && own.race === race ? "Tu bingo fue anulado, pero el diploma sigue valiendo. " : "";
  if (wonAt) {
    const over = `${annulled}La carrera ha terminado. ¿Revancha?`;
    const opens = Date.parse(anyoneMayStartAt ?? "");
    if (presides(summary) || opens <= clock.now())
      return { text: over, label: "Otra carrera", act: (stage) => offerRace(stage, summary) };
    return {
      text: `${over} Pídesela a ${ownerName}, que administra el grupo. Desde el ${dayAndHour(opens)} podrás empezarla tú.`,
    };
  }
  if (annulled)
    return { text: `${annulled}La carrera está abierta.`, label: "Intentarlo con otro cartón", act: enter };
  if (own.race === race) return null;
  const kept = own.completedAt ? "" : " Puedes acabarlo antes por el diploma, pero ya no gana.";
  return {
    text: `Ha empezado la carrera ${race}, y tu cartón es de la ${own.race}.${kept}`,
    label: `Entrar en la carrera ${race}`,
    act: enter,
  };
}

/**
 * @param {Step | null} step
 * @param {Stage} stage
 */
export function stepNodes(step, stage) {
  if (!step) return [];
  const { text, label, act } = step;
  const action =
    label &&
    el(
      "div",
      { class: "actions" },
      button(label, () => act?.(stage), "button primary"),
    );
  return [el("p", {}, text), ...(action ? [action] : [])];
}

/**
 * Asks, acts, and then shows how things stand, which after a lost reply is the only way to know.
 * @param {Stage} stage
 * @param {{title: string, body: string, yes: string}} question
 * @param {() => Promise<string>} action Gives what to tell the player, if anything.
 * @returns {Promise<boolean>} Whether it is known to have been done.
 */
export async function afterAsking(stage, { title, body, yes }, action) {
  if (isActing) return false;
  isActing = true;
  try {
    if (!(await ask({ title, body, choices: { yes }, cancel: "Mejor no" }))) return false;
    document.body.setAttribute("aria-busy", "true");
    const outcome = await action();
    if (outcome) toast(outcome);
    return true;
  } catch (error) {
    toast(isRefusal(error, "unreachable", "unavailable") ? UNANSWERED : explain(error));
    return false;
  } finally {
    isActing = false;
    document.body.removeAttribute("aria-busy");
    stage.refresh();
  }
}

/**
 * @param {Stage} stage
 * @param {Summary} summary
 */
export function offerRace(stage, { race, wonAt }) {
  const result = wonAt
    ? "La victoria queda apuntada, y ya no se podrá anular."
    : `La carrera ${race} se queda sin ganador.`;
  const body = `${result} Nadie pierde su sitio ni su cartón: cada cual, tú también, entra con uno nuevo cuando quiera.`;
  return afterAsking(stage, { title: `¿Empezar la carrera ${race + 1}?`, body, yes: "Empezar" }, async () => {
    await command("POST", stage.groupId, "/races", { race });
    return `Ha empezado la carrera ${race + 1}.`;
  });
}

/** @param {Stage} stage */
export async function enter({ groupId, showCard }) {
  const card = holder(groupId);
  if (card && (await offerNewCard(card.id))) showCard();
}
