// Released pages stored a card as one flat record, with flags that said what the server had yet to hear.

import type { Mark } from "../cards/rules/card";
import { type Known, type SavedCard, unplayed } from "../cards/state/saved-card";
import {
  type Action,
  enqueue,
  type OldCard,
  type Seat,
  type Seen,
  type Step,
  type Trail,
} from "../cards/state/steps";
import { toStored } from "../cards/state/store";
import { stamped } from "../shared/queue";
import * as storage from "../shared/storage";
import { upgradeEach } from "./records";

/** The first release stored the required fields. Later ones added the rest, and still called it format 1. */
type Released = Omit<Known, "group" | "edits" | "eventTitle"> & {
  format: 1;
  secret: string | null;
  /** Set as soon as the bingo was sung on the device, like `sungMarks`. */
  sungAt: string | null;
  /** `marks` already has these applied. */
  unsentMarks: Record<string, Mark>;
  unsentNick: string | null;
  group: (Pick<Seat, "id" | "name" | "alias"> & Partial<Seat>) | null;
  replaces: OldCard | null;
  linkShown: boolean;
  discarded: boolean;
  trouble: SavedCard["trouble"];

  formerIds?: string[];
  eventTitle?: string | null;
  edits?: Known["edits"] | null;
  trails?: Record<string, Trail>;
  inheritsEmail?: OldCard | null;
  /** A revision of -1 meant that the card had expired or gone. */
  seen?: (Seen & { revision?: number }) | null;
  erasure?: { trail: Trail; outcome: "pending" | "done" | "refused" } | null;
  draftNick?: string | null;
  nickOverruled?: boolean;
  offered?: boolean;
  rescued?: boolean;

  /** Only in a record of today's that a tab of an older release, still open, has written to since. */
  pending?: Step[];
  local?: SavedCard["local"];
};

export function migrateCards() {
  upgradeEach<Released>("card.", (old) => (old.format === 1 ? toStored(upgraded(old)) : null));

  // The first release kept one waiting link, under a key of its own.
  const link = storage.read("pendingLink");
  if (link === null) return;
  storage.write("pendingLink.first", link);
  storage.write("pendingLink", null);
}

function upgraded(old: Released): SavedCard {
  const { known, local } = unplayed(old);
  const { marks, completedAt, honorific, nick, groupWinner, linkShown } = old;
  const { draftNick = null, nickOverruled = false, offered = false, rescued = false } = old;
  const outcome = old.erasure?.outcome ?? null;
  return {
    secret: old.secret,
    formerIds: old.formerIds ?? [],
    trouble: old.trouble,
    known: {
      ...known,
      // The server's marks under the unsent ones were not stored. The next reply brings them.
      marks,
      completedAt,
      honorific,
      nick,
      groupWinner,
      sungMarks: completedAt ? old.sungMarks : null,
      eventTitle: old.eventTitle ?? null,
      edits: old.edits ?? {},
      group: old.replaces ? null : seatOf(old),
      hasEmail: old.hasEmail && !old.inheritsEmail,
    },
    pending: [...unsentPlay(old), ...unsentChanges(old).map(stamped)].reduce(enqueue, old.pending ?? []),
    local: old.local ?? {
      ...local,
      draftNick,
      nickOverruled,
      linkShown,
      offered,
      rescued,
      erasure: outcome === "pending" ? null : outcome,
    },
  };
}

/** The first release knew no races, so its seats are all in the first. */
const seatOf = ({ group, groupWinner }: Released): Seat | null =>
  group && { race: 1, cardRace: 1, raceWon: groupWinner, annulled: false, ...group };

function unsentPlay({ unsentMarks, trails, sungMarks, sungAt, createdAt, completedAt }: Released): Step[] {
  if (completedAt) return [];
  const marking = Object.entries(unsentMarks).map(([cell, mark]) =>
    stamped<Action>({ kind: "mark", cell: Number(cell), mark, trail: trails?.[cell] ?? [] }),
  );
  if (!sungMarks) return marking;
  return [...marking, { ...stamped<Action>({ kind: "bingo", marks: sungMarks }), at: sungAt ?? createdAt }];
}

function unsentChanges(old: Released): Action[] {
  const { unsentNick, trails, erasure, replaces, inheritsEmail, marks, hasEmail } = old;
  const group = seatOf(old);
  const actions: Action[] = [];
  if (erasure?.outcome === "pending") actions.push({ kind: "erase", trail: erasure.trail });
  if (unsentNick !== null) actions.push({ kind: "name", nick: unsentNick, trail: trails?.nick ?? [] });
  if (replaces && group) actions.push({ kind: "takeSeat", from: replaces, group });
  if (inheritsEmail) actions.push({ kind: "takeEmail", from: inheritsEmail });
  if (old.discarded) {
    const { revision, ...seen } = old.seen ?? { marks, groupId: group?.id ?? null, hasEmail };
    const checked = revision === undefined ? null : { revision: revision < 0 ? null : revision };
    actions.push({ kind: "discard", seen, checked });
  }
  return actions;
}
