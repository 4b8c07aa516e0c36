// Keeps the solo page's notes on its groups up to date, and tells the player the news.

import { computed, signal } from "@preact/signals";
import { marked } from "../../cards/rules/card";
import { type GroupNote, groupNote, groupNotes } from "../../cards/state/group-notes";
import { savedCard } from "../../cards/state/store";
import { poll } from "../../shared/poll";
import { toast } from "../../shared/toast";
import { ending, news } from "../race-text";
import { boardReader } from "../seat-status";
import { holder, isResting, startNotingSeats } from "../seats";
import { recoverSpare } from "../spare-card";

// It is slow because following the card already brings word of a win, a new race or a removal.
const PACE = { fastest: 60_000, slowest: 600_000 };

/** By group, whether its last reading failed. */
export const isStale = signal<Record<string, boolean>>({});

const readers = new Map<string, ReturnType<typeof boardReader>>();

/** What the server knows of each seat. When that changes, so has the group's board. */
const seatsOnServer = computed(() =>
  JSON.stringify(
    groupNotes().map(({ id }) => {
      const card = holder(id);
      if (!card) return null;
      const { race, raceWon, annulled } = card.group ?? {};
      const marks = savedCard(card.id)?.known.marks ?? [];
      return [
        card.id,
        card.seatComesFrom,
        card.completedAt,
        isResting(card),
        race,
        raceWon,
        annulled,
        marked(marks),
      ];
    }),
  ),
);

/** Returns a function that reads the boards at once. */
export function startFollowingGroups() {
  startNotingSeats();
  const { now } = poll(readAll, PACE);
  seatsOnServer.subscribe(now);
  recoverSpare().catch(() => {}); // Founding or joining tries again.
  return now;
}

/** Resolves to whether any board has changed. */
async function readAll() {
  const results = await Promise.allSettled(groupNotes().map(read));
  for (const result of results) if (result.status === "rejected") throw result.reason;
  return results.some((result) => result.status === "fulfilled" && result.value);
}

async function read(before: GroupNote) {
  const { id, name } = before;
  const reader = readers.get(id) ?? boardReader(id);
  readers.set(id, reader);
  let hasFailed = true;
  try {
    await reader();
    hasFailed = false;
  } finally {
    isStale.value = { ...isStale.value, [id]: hasFailed };
  }
  const note = groupNote(id);
  // The panel may be out of view.
  const headline = news(before.latest, note?.latest).find(({ kind }) => kind !== "progress");
  const told = note?.ending && !before.ending ? ending(note) : headline?.text;
  if (told && !document.querySelector("dialog[open]")) toast(`«${name}». ${told}`);
  return JSON.stringify(before.latest) !== JSON.stringify(note?.latest);
}
