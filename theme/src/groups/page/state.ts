// What the group's page knows, and how it keeps that up to date.

import { batch, computed, signal } from "@preact/signals";
import { groupNote, updateGroupNote } from "../../cards/state/group-notes";
import { ApiError, isRefusal, type Schemas, watch } from "../../shared/api";
import * as clock from "../../shared/clock";
import { LIMITS } from "../../shared/limits";
import { pageData } from "../../shared/page-data";
import { poll } from "../../shared/poll";
import type { Shown } from "../after-asking";
import { news } from "../race-text";
import { boardReader } from "../seat-status";
import { holder } from "../seats";
import { pollInterval, type Standings } from "../standings";

type Group = Schemas["GroupView"];

export const group = signal(pageData<Group>("group"));
/** The top of the board, if this viewer may see it and it has come. */
export const standings = signal<Standings | null>(null);
export const isGone = signal(false);
/** Whether the last reading failed. */
export const isStale = signal(false);
/** What a member should know, and the board itself doesn't show. */
export const memberNews = signal("");
const heardAt = signal(clock.now());

const { id, publicBoard } = group.value;
const [readAsMember, readAsVisitor] = [boardReader(id), watch<Standings | Group>()];
const polling = poll(look, { atLeast: () => pollInterval(group.value.memberCount) });
let turns = 0;

/** Counts the times that the viewer has changed something, after which a longer list is read again too. */
export const changes = signal(0);

function refresh() {
  changes.value++;
  return polling.now();
}

export const shown: Shown = { groupId: id, refresh, showCard: () => location.assign("/") };

/** The card that holds this device's seat. */
export const ownCard = computed(() => (isGone.value ? null : holder(id)));
export const isFull = computed(() => group.value.memberCount >= LIMITS.groupSeats);

/** A member sees the board that their device remembers, which is there even with no network. */
const note = computed(() => (ownCard.value || isGone.value ? groupNote(id) : null));

export const summary = computed(() => note.value?.latest ?? standings.value);
export const summaryTime = computed(() => (note.value?.latest && note.value.at) || heardAt.value);

export const isOwner = computed(() =>
  Boolean(ownCard.value && !ownCard.value.seatComesFrom && summary.value?.you?.isOwner),
);

/** Reads the board now, and again whenever the seat passes to another card. */
export function startFollowing() {
  computed(() => `${holder(id)?.id} ${holder(id)?.seatComesFrom}`).subscribe(polling.now);
}

/** A member's reading, or else what anyone may see. Null if there is nothing newer to show. */
async function read() {
  const mine = await readAsMember();
  if (mine || holder(id)?.seatComesFrom === null) return mine;
  return readAsVisitor(
    `/api/groups/${id}${publicBoard ? `/standings?top=${LIMITS.topBoardRows}` : "?approximate=true"}`,
  );
}

async function look() {
  const contents = () => JSON.stringify([group.value, standings.value]);
  const [turn, before] = [++turns, contents()];
  try {
    const reply = await read();
    if (turn !== turns || !reply) return true;
    batch(() => takeIn(reply));
  } catch (error) {
    isGone.value = isRefusal(error, "not_found");
    isStale.value = !isGone.value && error instanceof ApiError;
    if (!isGone.value) throw error;
    standings.value = null;
    polling.stop();
  }
  return contents() !== before;
}

function takeIn(reply: Standings | Group) {
  const { race, raceStartedAt, joinPolicy, memberCount } = reply;
  const raceWon = "members" in reply ? reply.wonAt !== null : reply.raceWon;
  standings.value = "members" in reply ? reply : null;
  group.value = { ...group.value, race, raceStartedAt, joinPolicy, memberCount, raceWon };
  isStale.value = false;
  heardAt.value = clock.now();

  const events = news(groupNote(id)?.seen, groupNote(id)?.latest).filter(({ kind }) => kind !== "progress");
  const unshown = events.filter(({ kind }) => kind === "annulled" || kind === "owner");
  if (events.length) memberNews.value = unshown.map(({ text }) => text).join(" ");
  updateGroupNote(id, ({ latest }) => ({ seen: latest }));
}
