// Draws the standings. templates/groups/group.html draws the same rows for a public board.

import { SITUATIONS } from "../rules/card.js";
import { counted } from "../rules/text.js";
import { button, byId, el, setText } from "../ui/dom.js";

/** @import { Member, Standings } from "./requests.js" */

/**
 * @param {Standings | null} standings Null when the viewer may not see them.
 * @param {string | undefined} ownId
 * @param {(member: Member) => void} remove Offered to the owner.
 */
export function drawBoard(standings, ownId, remove) {
  byId("members-only").hidden = standings !== null;
  const list = byId("standings");
  const focused = list.contains(document.activeElement) && document.activeElement?.id;
  list.replaceChildren(...(standings?.members.map((member) => row(member, standings, ownId, remove)) ?? []));
  if (focused) document.getElementById(focused)?.focus();
  setText(byId("verdict"), standings ? verdict(standings) : "");
  if (standings) setText(byId("count"), counted(standings.members.length, "cartón", "cartones"));
}

/** @param {Standings} standings */
function verdict({ winnerCardId, wonAt, members }) {
  const winner = members.find(({ cardId }) => cardId === winnerCardId);
  if (winner) return `Ha ganado ${winner.alias}.`;
  return wonAt ? "Ya hubo bingo ganador, de un cartón que ha dejado el grupo." : "";
}

/**
 * @param {Member} member
 * @param {Standings} standings
 * @param {string | undefined} ownId
 * @param {(member: Member) => void} remove
 */
function row(member, { winnerCardId, ownerCardId }, ownId, remove) {
  const { cardId, alias, marked, lines, completedAt } = member;
  const roles = [cardId === ownId && "tú", cardId === ownerCardId && "presidencia"]
    .filter(Boolean)
    .join(", ");
  const name = el("a", { href: `/c/${cardId}`, id: `member-${cardId}` }, el("bdi", {}, alias));
  const score = completedAt ? "¡Bingo!" : `${marked} de ${SITUATIONS} · ${counted(lines, "línea", "líneas")}`;
  const item = el(
    "li",
    { class: cardId === winnerCardId ? "won" : "" },
    el("span", { class: "who" }, name, el("span", { class: "hint" }, roles && ` (${roles})`)),
    el("span", { class: "pips", "data-marked": `${marked}` }),
    el("span", { class: "score" }, score),
  );
  if (ownId === ownerCardId && cardId !== ownId) {
    const removal = button("Expulsar", () => remove(member), "link");
    Object.assign(removal, { id: `remove-${cardId}` }).setAttribute("aria-label", `Expulsar a ${alias}`);
    item.append(removal);
  }
  return item;
}
