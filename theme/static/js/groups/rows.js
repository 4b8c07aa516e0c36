// A board's rows. templates/groups/_rows.html draws them for a reader without JavaScript, and a test compares the two.

import { SITUATIONS } from "../rules/card.js";
import { counted } from "../rules/text.js";
import { el } from "../ui/dom.js";

/** @import { Member, Summary } from "../rules/standings.js" */

/**
 * @param {Member} member
 * @param {Summary} summary
 */
export function row(member, { race, winnerCardId, ownerCardId, own }) {
  const { cardId, shownAs, place, marked, lines, completedAt, annulled, racesWon } = member;
  const isOwn = cardId === own?.cardId;
  const roles = [isOwn && "tú", cardId === ownerCardId && "administra"].flatMap((role) => role || []);
  const bingo = annulled ? "Bingo anulado" : "¡Bingo!";
  const detail =
    member.race < race ? `carrera ${member.race}` : !completedAt && counted(lines, "línea", "líneas");
  const score = [completedAt ? bingo : `${marked} de ${SITUATIONS}`, detail];
  const kinds = [cardId === winnerCardId && "won", place === null && "idle", isOwn && "own"];
  return el(
    "li",
    { class: kinds.filter(Boolean).join(" ") },
    el("span", { class: "place" }, `${place ?? "–"}`),
    el(
      "span",
      { class: "who" },
      el("a", { href: `/c/${cardId}`, id: `member-${cardId}` }, el("bdi", {}, shownAs)),
      ...roles.flatMap((role) => [" ", el("span", { class: "role" }, role)]),
      racesWon.length
        ? el("span", { class: "wins" }, ` ★\u00a0${counted(racesWon.length, "victoria", "victorias")}`)
        : "",
    ),
    el("span", { class: "pips", "data-marked": `${marked}` }),
    el("span", { class: "score" }, score.filter(Boolean).join(" · ")),
  );
}
