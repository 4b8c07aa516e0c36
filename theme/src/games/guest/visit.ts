// A guest's evening at one game, as their phone knows it.

import type { Schemas } from "../../shared/api";
import type { SharedByTabs } from "../../shared/other-tabs";
import type { Stamped } from "../../shared/queue";
import type { Game, Prize, Ticket } from "../rules/game";
import type { Feed } from "./held-back";

/** The current round, as every phone follows it. */
export type Live = Schemas["LiveView"];
export type GameDetails = Pick<Game, "title" | "situations"> & Partial<Pick<Game, "isOwn">>;

/** What came of the last shout. */
export interface Outcome {
  prize: Prize;
  kind: "true" | "late" | "false" | "removed" | "unanswered" | "refused";
  /** How many of the round's balls it was judged by. */
  callsKnown: number;
  /** The fewest numbers that would have made a false shout true. */
  lacking?: number[];
  /** Why it was refused. */
  message?: string;
}

/** What the server last said. */
interface Known extends Feed {
  game: GameDetails | null;
  ticket: Omit<Ticket, "diploma"> | null;
  /** The ticket is void, or the game has gone. */
  ended: "void" | "gone" | null;
  /** In this round, each with the time at which the phone heard of it. */
  won: { prize: Prize; at: number }[];
  outcome: Outcome | null;
  diplomas: Schemas["HeldDiploma"][];
}

/**
 * What the guest has done that the server has yet to hear. A shout is never queued, because it only counts when
 * it is made. Nor is voiding the ticket, which can't be undone and so waits for its answer.
 */
export type Step = Stamped<{ kind: "takeTicket"; name: string; requestId: string } | { kind: "eraseName" }>;

/** What never leaves the phone. */
interface Local {
  /** The numbers that the guest has dabbed in this round. */
  dabs: number[];
  isAutomatic: boolean;
  /** Each ball chimes and vibrates. */
  isAlerted: boolean;
  /** When a bingo was won that has no diploma yet, or 0. */
  diplomaDueSince: number;
}

export type Visit = Known & Local & SharedByTabs & { pending: Step[] };

export const NEW_VISIT: Visit = {
  game: null,
  live: null,
  coming: [],
  ticket: null,
  ended: null,
  won: [],
  outcome: null,
  diplomas: [],
  pending: [],
  dabs: [],
  isAutomatic: false,
  isAlerted: false,
  diplomaDueSince: 0,
};

/** The request for a ticket that has had no answer yet, if any. */
export const ticketRequest = ({ pending }: Visit) => pending.find((step) => step.kind === "takeTicket");

/** The name on the card, which goes as soon as the guest erases it. */
export const holderName = ({ ticket, pending }: Visit) =>
  pending.some(({ kind }) => kind === "eraseName") ? "" : (ticket?.name ?? "");

export const isPlaying = ({ ticket, live }: Visit) =>
  Boolean(ticket && live && ticket.fromRound <= live.round);

export const hasWon = ({ won }: Visit, prize: Prize) => won.some((win) => win.prize === prize);

/** The guest's place in a prize, and whether they were handed it. In a large tie only their ticket says so. */
export function ownWin(visit: Visit, prize: Prize) {
  const { live, ticket } = visit;
  const listed = live?.winners.find((each) => each.prize === prize && each.serial === ticket?.serial);
  if (listed || !hasWon(visit, prize)) return listed;
  const read = ticket?.wins?.find((each) => each.prize === prize && each.round === live?.round);
  return read && { ...read, holds: read.holds && Boolean(live?.awarded.includes(prize)) };
}

export const marksOf = (visit: Visit) =>
  new Set([...visit.dabs, ...(visit.isAutomatic && isPlaying(visit) ? (visit.live?.calls ?? []) : [])]);

/** What the guest can still shout, starting with the prize in play. */
export function prizesLeft(visit: Visit) {
  const { live } = visit;
  if (!live || !isPlaying(visit) || hasWon(visit, "bingo")) return [];
  return live.prizes.filter((prize) => !live.awarded.includes(prize) && !hasWon(visit, prize));
}

/** Whether the guest has won, or has seen a round or their game end. The page then invites them to play alone. */
export const hasHadAnEnding = ({ ended, live, won, diplomas }: Visit) =>
  Boolean(
    ended || won.length || diplomas.length || live?.winners.some(({ prize }) => prize === live.prizes.at(-1)),
  );

/** A visit with all that it takes to draw the card. */
export type Seated = Visit & { [Field in "game" | "live" | "ticket"]: NonNullable<Visit[Field]> };
