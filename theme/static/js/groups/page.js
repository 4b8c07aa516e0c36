// /g/{id}

import * as notes from "../cards/group-notes.js";
import * as cards from "../cards/store.js";
import { startSync } from "../cards/sync.js";
import { ApiError, isRefusal, watch } from "../core/api.js";
import * as clock from "../core/clock.js";
import { keepOffline } from "../core/offline.js";
import { poll } from "../core/poll.js";
import { presides, summarise } from "../rules/standings.js";
import { counted } from "../rules/text.js";
import { byId, pageData, setText, startEach } from "../ui/dom.js";
import { guardDoubleTaps } from "../ui/double-tap.js";
import { drawBoard, hideBoard, startBoard } from "./board.js";
import { drawInviting, startInviting } from "./inviting.js";
import { drawJoining, startJoining } from "./joining.js";
import { drawMembership, startMembership } from "./membership.js";
import { drawPresiding, offerToRemove, startPresiding } from "./presiding.js";
import { asMember, holder, startNoting } from "./seats.js";
import { recoverSpare } from "./sitting.js";
import { asOf, ending, GONE, news } from "./words.js";

/** @import { Standings } from "../rules/standings.js" */

/** @type {import("./inviting.js").Group & {memberCount: number, race: number, raceWon: boolean, seats: number}} */
let group = pageData("group");
/** @type {Standings | null} */
let standings = null;
let [isGone, isStale, heardAt] = [false, false, clock.now()];
let seatKey = keyOfSeat();
let looks = 0;
/** What a member should know, and the board itself doesn't tell. */
let told =
  location.hash === "#ya-creado" ? "Tu cartón ya estaba en este grupo, así que no hemos creado otro." : "";

const [readAsMember, readAsVisitor] = [asMember(group.id), watch()];
const polling = poll(look);
const stage = { groupId: group.id, refresh: polling.now, showCard: () => location.assign("/") };

function keyOfSeat() {
  const card = holder(group.id);
  return `${card?.id} ${Boolean(card?.replaces)}`;
}

/** A member's reading, or else what anyone may see. Null if there is nothing newer to show. */
async function read() {
  const mine = await readAsMember();
  if (mine || (holder(group.id) && !holder(group.id)?.replaces)) return mine;
  return readAsVisitor(`/api/groups/${group.id}${group.publicBoard ? "/standings" : ""}`);
}

async function look() {
  const [turn, before] = [++looks, JSON.stringify([group, standings])];
  try {
    const reply = await read();
    if (turn !== looks || !reply) return true;
    standings = reply.members ? reply : null;
    const { race, joinPolicy, memberCount = reply.members.length, raceWon = reply.wonAt !== null } = reply;
    group = { ...group, race, joinPolicy, memberCount, raceWon };
    [isStale, heardAt] = [false, clock.now()];
    takeInNews();
  } catch (error) {
    isGone = isRefusal(error, "not_found");
    isStale = !isGone && error instanceof ApiError;
    if (!isGone) throw error;
    standings = null;
    polling.stop();
  } finally {
    draw();
  }
  return JSON.stringify([group, standings]) !== before;
}

function draw() {
  const [card, note] = [isGone ? null : holder(group.id), notes.get(group.id)];
  const remembered = card || isGone ? note?.latest : null;
  const summary = remembered ?? (standings && summarise(standings, card?.id));
  const isOwner = Boolean(card && !card.replaces && summary && presides(summary));
  const isFull = group.memberCount >= group.seats;

  setText(byId("race"), `Grupo de afectados${group.race > 1 ? ` · carrera ${group.race}` : ""}`);
  setText(byId("count"), counted(summary?.count ?? group.memberCount, "cartón", "cartones"));
  const farewell = isGone ? GONE : note?.ending ? ending(note) : "";
  setText(byId("news"), card ? told : farewell);
  /** @type {Record<string, unknown>} */
  const shown = {
    terms: !isGone,
    "terms-running": !group.raceWon && !card,
    "terms-won": group.raceWon && !card,
    "terms-open": group.joinPolicy === "open",
    "terms-password": group.joinPolicy === "password",
    join: !isGone && !card && !isFull && note?.ending?.why !== "handedOn",
    full: !isGone && !card && isFull,
    inside: card,
    exits: card && !card.replaces,
    presidency: isOwner,
    invite: !isGone,
    "invite-full": isFull,
    board: !isGone || summary,
    "members-only": !group.publicBoard && !card && !summary,
  };
  for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;

  const at = (remembered && note?.at) || heardAt;
  const staleness = isStale ? "No conseguimos poner al día el marcador. " : "";
  setText(byId("age"), isStale || (isGone && summary) ? staleness + asOf(at) : "");
  if (summary)
    drawBoard(summary, standings, isOwner ? (member) => offerToRemove(stage, summary, member) : null);
  else if (!group.publicBoard) hideBoard();
  if (card) drawMembership(stage, card, summary);
  else drawJoining(group.joinPolicy, standings?.members ?? []);
  if (isOwner && summary) drawPresiding(summary);
  drawInviting(group);
}

function takeInNews() {
  const note = notes.get(group.id);
  const events = news(note?.seen, note?.latest).filter(({ kind }) => kind !== "progress");
  const unshown = events.filter(({ kind }) => kind === "annulled" || kind === "owner");
  if (events.length) told = unshown.map(({ text }) => text).join(" ");
  notes.update(group.id, ({ latest }) => ({ seen: latest }));
}

function followSeat() {
  draw();
  if (seatKey === keyOfSeat()) return;
  seatKey = keyOfSeat();
  polling.now();
}

if (told) history.replaceState(null, "", location.pathname);
startEach(
  guardDoubleTaps,
  startNoting,
  () => startBoard(draw),
  () => startJoining(group.id, draw, polling.now),
  () => startMembership(stage),
  () => startPresiding(stage),
  startInviting,
  () => cards.onChange(followSeat),
  draw,
  startSync,
  () => recoverSpare().catch(() => {}), // Joining tries again.
  polling.now,
  keepOffline,
);
