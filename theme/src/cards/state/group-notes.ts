// What this device knows of each group that it has had a seat in. A note outlasts the seat, until the player drops it.

import type { Schemas } from "../../shared/api";
import * as storage from "../../shared/storage";

/** The top of a board, as one member sees it. */
export type Summary = Schemas["Standings"];

/** With "handedOn" and "locked" the member is still in the group, but this device has no key to the seat. */
export type Ending = { why: "removed" | "out" | "gone" | "handedOn" | "locked"; cardId?: string };

export type GroupNote = {
  /** The group's id. */
  id: string;
  name: string;
  alias: string;
  /** The card that was last known to hold the seat. */
  cardId: string;
  latest?: Summary;
  /** When the server last confirmed `latest`. */
  at?: number;
  /** The board that the player last took in. The news is the difference between this one and `latest`. */
  seen?: Summary;
  /** Why the seat has gone. */
  ending: Ending | null;
};

const PREFIX = "group.";

export function groupNote(id: string) {
  const note = storage.readJson<GroupNote>(PREFIX + id);
  return note?.id === id ? note : null;
}

export const groupNotes = () =>
  storage.keys(PREFIX).flatMap((key) => groupNote(key.slice(PREFIX.length)) ?? []);

export const isSeatElsewhere = (note: GroupNote | null) =>
  note?.ending?.why === "handedOn" || note?.ending?.why === "locked";

export const putGroupNote = (note: GroupNote) => storage.writeJson(PREFIX + note.id, note);

/** Does nothing if there is no such note. */
export function updateGroupNote(id: string, change: (note: GroupNote) => Partial<GroupNote>) {
  const note = groupNote(id);
  if (note) putGroupNote({ ...note, ...change(note) });
}

export const dropGroupNote = (id: string) => storage.write(PREFIX + id, null);
