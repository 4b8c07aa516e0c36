// A card as this device stores it: what the server last said, and the steps that it has yet to confirm.

import type { Schemas } from "../../shared/api";
import { cardExpiry } from "../../shared/calendar";
import type { SharedByTabs } from "../../shared/other-tabs";
import { cleanMarks, type Situation } from "../rules/card";
import { type Seat, type Step, withoutKinds } from "./steps";

export type CardReply = Schemas["CardView"];

/** The server's last word. Until a card registers, it is the card as this device dealt it. */
export type Known = Pick<
  CardReply,
  "id" | "cells" | "marks" | "createdAt" | "expiresAt" | "completedAt" | "sungMarks" | "honorific" | "nick"
> & {
  /** Its title is shown in the feminine. */
  feminine?: boolean;
  /** The called game in which it won. */
  eventTitle: string | null;
  /** That game had numbers or its own list, and so nothing to do with the site's. */
  isOwnEvent?: boolean;
  /** The id of the last edit of each cell, of the name and of the title's gender. */
  edits: Record<string, string>;
  group: Seat | null;
  groupWinner: boolean;
  hasEmail: boolean;
};

/** What this device remembers about a card and never sends. */
export type Local = {
  /** A name that was typed but not accepted. */
  draftNick: string | null;
  /** The server refused a name because another device had changed it, so it is a draft again. */
  nickOverruled: boolean;
  /** The last name that the server wouldn't take, and what it said. */
  refusedNick?: { nick: string; message: string };
  /** The email of the card that it replaced didn't pass to it, and the player has yet to be told. */
  emailLost?: boolean;
  /** Its private link may be in use elsewhere. */
  linkShown: boolean;
  /** A link brought it while another card was in play, and the player has yet to choose between them. */
  offered: boolean;
  /** It was not discarded after all, and the player has yet to be told. */
  rescued: boolean;
  /** How the last erasure ended. */
  erasure: "done" | "refused" | null;
};

export type SavedCard = SharedByTabs & {
  /** Null until the card registers. Until then its id is `local-…`. */
  secret: string | null;
  formerIds: string[];
  known: Known;
  /** Why the server last refused to act on the card. It is "locked" if this device's secret was replaced. */
  trouble: "expired" | "unknown" | "locked" | null;
  pending: Step[];
  local: Local;
};

export const unplayed = ({
  id,
  cells,
  createdAt,
  expiresAt,
}: Pick<Known, "id" | "cells" | "createdAt" | "expiresAt">): SavedCard => ({
  secret: null,
  formerIds: [],
  known: {
    id,
    cells,
    createdAt,
    expiresAt,
    marks: cleanMarks(cells),
    edits: {},
    completedAt: null,
    sungMarks: null,
    honorific: null,
    nick: null,
    eventTitle: null,
    group: null,
    groupWinner: false,
    hasEmail: false,
  },
  trouble: null,
  pending: [],
  local: {
    draftNick: null,
    nickOverruled: false,
    linkShown: false,
    offered: false,
    rescued: false,
    erasure: null,
  },
});

export const dealtHere = (id: string, cells: (Situation | null)[], now: number) =>
  unplayed({
    id,
    cells,
    createdAt: new Date(now).toISOString(),
    expiresAt: new Date(cardExpiry(now)).toISOString(),
  });

/** Takes in a reply. Some replies leave out the seat, the email or the edits, which then stay as they were. */
export function withReply(saved: SavedCard, reply: CardReply): SavedCard {
  const { id, cells, marks, createdAt, expiresAt, completedAt, sungMarks, honorific, nick } = reply;
  const { edits, group, groupWinner, hasEmail } = { ...saved.known, ...reply };
  const isErased = !(nick || reply.feminine || group || hasEmail);
  return {
    ...saved,
    known: {
      id,
      cells,
      marks,
      createdAt,
      expiresAt,
      completedAt,
      sungMarks,
      honorific,
      nick,
      edits,
      group,
      groupWinner,
      hasEmail,
      feminine: reply.feminine,
      eventTitle: reply.event?.title ?? null,
      isOwnEvent: reply.event?.isOwn,
    },
    trouble: reply.expired ? "expired" : null,
    // Once the server has a bingo, from whichever device, the marks are final.
    pending: completedAt ? withoutKinds(saved.pending, "mark", "bingo") : saved.pending,
    local: saved.local.erasure === "done" && !isErased ? { ...saved.local, erasure: null } : saved.local,
  };
}
