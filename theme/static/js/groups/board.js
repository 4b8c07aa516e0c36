// The board on a group's page: the top and the viewer's row, and the rest on request.

import { button, byId, drawIfChanged, setText } from "../ui/dom.js";
import { row } from "./rows.js";
import { verdict } from "./words.js";

/** @import { Member, Standings, Summary } from "../rules/standings.js" */

const HONOURED = 5;

let isWhole = new URLSearchParams(location.search).has("todos");

/** @param {() => void} redraw */
export function startBoard(redraw) {
  byId("whole-board").addEventListener("click", (event) => {
    event.preventDefault();
    isWhole = !isWhole;
    byId("member-search", HTMLInputElement).value = "";
    redraw();
    byId("board").focus({ preventScroll: true });
    byId("board").scrollIntoView();
  });
  byId("member-search").addEventListener("input", redraw);
}

/**
 * @param {Summary} summary
 * @param {Standings | null} standings Null if the summary is all that is known.
 * @param {((member: Member) => void) | null} remove Offered to the owner.
 */
export function drawBoard(summary, standings, remove) {
  const hasMore = standings !== null && summary.members.length < summary.count;
  const sought = folded(byId("member-search", HTMLInputElement).value.trim());
  const members =
    hasMore && isWhole
      ? standings.members.filter(({ shownAs }) => folded(shownAs).includes(sought))
      : summary.members;
  setText(byId("verdict"), verdict(summary));
  setText(byId("honours"), standings && summary.race > 1 ? honours(standings.members) : "");
  byId("whole-board").hidden = !hasMore;
  setText(byId("whole-board"), isWhole ? "Ver solo los primeros" : `Ver los ${summary.count}`);
  byId("member-search-field").hidden = !(hasMore && isWhole);
  byId("nobody-found").hidden = members.length > 0;

  /** @param {Member} member */
  function withTools(member) {
    const item = row(member, summary);
    if (!remove || member.cardId === summary.own?.cardId) return item;
    const removal = button("Expulsar", () => remove(member), "link");
    Object.assign(removal, { id: `remove-${member.cardId}`, ariaLabel: `Expulsar a ${member.shownAs}` });
    item.append(removal);
    return item;
  }

  const list = byId("standings");
  const focused = list.contains(document.activeElement) && document.activeElement?.id;
  drawIfChanged(list, [members, summary, Boolean(remove)], () => members.map(withTools));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** For a viewer who may not see it. */
export function hideBoard() {
  drawIfChanged(byId("standings"), null, () => []);
  for (const id of ["verdict", "honours"]) setText(byId(id), "");
  for (const id of ["whole-board", "member-search-field", "nobody-found"]) byId(id).hidden = true;
}

/** @param {Member[]} members */
function honours(members) {
  const winners = members
    .filter(({ racesWon }) => racesWon.length)
    .sort((a, b) => b.racesWon.length - a.racesWon.length);
  const named = winners
    .slice(0, HONOURED)
    .map(({ shownAs, racesWon }) => `${shownAs}\u00a0★${racesWon.length}`);
  const others = winners.length > HONOURED ? ` y ${winners.length - HONOURED} más` : "";
  return named.length ? `Palmarés: ${named.join(", ")}${others}.` : "";
}

/** @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
