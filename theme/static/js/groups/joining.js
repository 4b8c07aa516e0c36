// The form on a group's page.

import * as notes from "../cards/group-notes.js";
import { clean } from "../rules/text.js";
import { byId, setText } from "../ui/dom.js";
import { onSubmit } from "../ui/form.js";
import { holder } from "./seats.js";
import { cardHint, lastAlias, sit, withFreshCards } from "./sitting.js";

/** @import { Member } from "../rules/standings.js" */

/** @param {string} id */
const input = (id) => byId(id, HTMLInputElement);

/**
 * @param {string} groupId
 * @param {() => void} redraw
 * @param {() => unknown} refresh
 */
export function startJoining(groupId, redraw, refresh) {
  input("alias").value ||= notes.get(groupId)?.alias ?? lastAlias();
  input("alias").addEventListener("input", redraw);
  onSubmit(byId("join"), async () => {
    try {
      if (!(await join(groupId))) return;
    } finally {
      refresh(); // A refusal may come of a new password, or of a group that has filled up.
    }
    input("password").value = "";
    byId("inside").focus();
  });
}

/**
 * @param {"open" | "password"} joinPolicy
 * @param {Member[]} members Those whom the visitor can see.
 */
export function drawJoining(joinPolicy, members) {
  byId("password-field").hidden = input("password").disabled = joinPolicy === "open";
  setText(byId("join-hint"), cardHint());
  const typed = clean(input("alias").value).toLowerCase();
  const namesake = members.find(({ alias }) => alias.toLowerCase() === typed);
  const warning = `Ya hay alguien que se llama «${namesake?.alias}». Si entras así, saldrás con un número detrás.`;
  setText(byId("alias-taken"), namesake ? warning : "");
}

/** @param {string} groupId */
function join(groupId) {
  const form = { alias: input("alias").value, password: input("password").value || undefined };
  return withFreshCards(async () => holder(groupId) ?? sit(`/api/groups/${groupId}/members`, form));
}
