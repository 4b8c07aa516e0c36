// A group's sheet on the game page: how its race is going, or how the seat ended.

import { daysLeftFor, deadlineOf } from "../cards/card.js";
import * as notes from "../cards/group-notes.js";
import { play } from "../cards/moves.js";
import { describe } from "../cards/standing.js";
import * as cards from "../cards/store.js";
import { explain, isRefusal } from "../core/api.js";
import { dayAndHour } from "../rules/calendar.js";
import { hasWon } from "../rules/standings.js";
import { button, byId, el } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { enter, nextStep, stepNodes } from "./next-step.js";
import { holder } from "./seats.js";
import { sit, withFreshCards } from "./sitting.js";
import { asOf, ending, lastVerdict, leader, MOVING, news, ownPlace } from "./words.js";

/** @import { Card } from "../cards/card.js" */
/** @import { Note } from "../cards/group-notes.js" */

const LAST_DAYS = 5;
const PODIUM = 3;

/**
 * @param {Note} note
 * @param {boolean} isStale Whether its last reading failed.
 * @param {() => unknown} refresh
 */
export function sheet(note, isStale, refresh) {
  const { id, latest, seen, at } = note;
  const card = holder(id);
  const stage = { groupId: id, refresh, showCard };
  const summary = card && !card.replaces ? latest : undefined;
  const isAside = card && card.id !== cards.current()?.id;
  const isEnding = card && !card.sungMarks && daysLeftFor(card) <= LAST_DAYS;
  const told = news(seen, latest).filter(({ kind }) => kind !== "race"); // The next step tells of that.
  const takeIn = () => notes.update(id, (now) => ({ seen: now.latest }));
  return framed(
    note,
    `Tu grupo${latest && latest.race > 1 ? ` · carrera ${latest.race}` : ""}`,
    told.length > 0 &&
      notice(`Novedades: ${told.map(({ text }) => text).join(" ")} `, button("Entendido", takeIn, "link")),
    card?.replaces && notice(MOVING),
    facts({
      "Juegas como": latest?.own?.shownAs ?? note.alias,
      "Tu puesto": summary && ownPlace(summary),
      "En cabeza": summary && !summary.wonAt && summary.count > 1 && leader(summary),
      "Ha ganado": summary?.wonAt && !hasWon(summary) && (summary.winnerAlias ?? "Alguien que ya no está"),
      "Tu sitio": card && deadline(card),
      "Juegas con": isAside && `El ${describe(card)}`,
    }),
    isStale && at && el("p", { class: "hint" }, `Sin noticias del servidor. ${asOf(at)}`),
    isEnding &&
      notice(
        "Si tu cartón caduca sin bingo, pierdes el sitio. ",
        button("Conservarlo con un cartón nuevo", () => enter(stage), "link"),
      ),
    ...stepNodes(summary ? nextStep(summary) : null, stage),
    actions(
      el("a", { class: "button", href: `/g/${id}` }, "Ver el marcador"),
      isAside && !card.sungMarks ? button("Jugar con ese cartón", () => resume(card)) : "",
    ),
  );
}

/** @param {Note} note One whose seat has gone. */
export function formerSheet(note) {
  const why = note.ending?.why;
  return framed(
    note,
    why === "handedOn" ? "Tu grupo" : "Tu antiguo grupo",
    notice(ending(note)),
    why === "gone" && lastStandings(note),
    actions(
      wayBack(note),
      button("Quitar de aquí", () => notes.drop(note.id)),
    ),
  );
}

/** @param {Card} card */
function deadline(card) {
  if (card.completedAt) return "No caduca, porque tienes bingo";
  return card.sungMarks || !card.secret ? "" : `Hasta el ${dayAndHour(deadlineOf(card))}`;
}

/** @param {Note} note */
function lastStandings({ latest, at }) {
  if (!latest || !at) return null;
  const podium = latest.members
    .filter(({ place, marked }) => place && marked)
    .slice(0, PODIUM)
    .map(({ shownAs, marked, completedAt }) => `${shownAs}, con ${completedAt ? "bingo" : marked}`);
  return el(
    "p",
    {},
    `${asOf(at)} ${lastVerdict(latest)}`,
    podium.length ? ` En cabeza: ${podium.join("; ")}.` : "",
  );
}

/** @param {Note} note */
function wayBack(note) {
  const [href, why] = [`/g/${note.id}`, note.ending?.why];
  if (why !== "expired")
    return el("a", { class: "button", href }, why === "gone" ? "Ver el último marcador" : "Ver el grupo");
  return note.latest?.joinPolicy === "password"
    ? el("a", { class: "button primary", href }, "Volver a entrar")
    : button("Volver a entrar", () => rejoin(note), "button primary");
}

/** @param {Record<string, string | false | null | undefined>} known */
const facts = (known) =>
  el(
    "dl",
    { class: "facts" },
    ...Object.entries(known).flatMap(([term, fact]) =>
      fact ? [el("dt", {}, term), el("dd", {}, fact)] : [],
    ),
  );

/** @param {...(Node | string)} children */
const actions = (...children) => el("div", { class: "actions" }, ...children);

/**
 * @param {Note} note
 * @param {string} kicker
 * @param {...unknown} parts Those that aren't elements are left out.
 */
const framed = ({ name }, kicker, ...parts) =>
  el(
    "section",
    { class: "sheet" },
    el("p", { class: "kicker" }, kicker),
    el("h2", {}, el("bdi", {}, name)),
    ...parts.filter((part) => part instanceof Node),
  );

/** @param {...(Node | string)} children */
const notice = (...children) => el("p", { class: "notice" }, ...children);

function showCard() {
  toast("Cartón nuevo. Tienes un mes.");
  byId("card").focus();
}

/** @param {Card} card */
function resume(card) {
  play(card.id);
  byId("card").focus();
}

let isRejoining = false;

/** @param {Note} note */
async function rejoin({ id, alias }) {
  if (isRejoining) return;
  isRejoining = true;
  try {
    if (await withFreshCards(async () => holder(id) ?? sit(`/api/groups/${id}/members`, { alias })))
      toast("Vuelves a estar dentro.");
  } catch (error) {
    if (isRefusal(error, "wrong_password", "not_found")) location.assign(`/g/${id}`);
    else toast(explain(error));
  } finally {
    isRejoining = false;
  }
}
