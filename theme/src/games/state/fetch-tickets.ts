// Bringing this device's copy of the tickets up to date. A full room is a large reply, so it asks only for the
// tickets that are new or have changed, and reads them all when that isn't enough.

import { orNullIfRefused, type Schemas } from "../../shared/api";
import type { Game, Ticket } from "../rules/game";
import { heldTickets, setTickets, ticketsAsOf } from "./held-cards";
import { send } from "./requests";

/** A ticket is stamped before it is stored, so one may turn up this many milliseconds after a later one. */
const OVERLAP = 10_000;
const MOST_READ_SINGLY = 10;

export const readTickets = (id: string, since?: string) =>
  send<Schemas["TicketList"]>(id, "GET", since ? `/tickets?since=${encodeURIComponent(since)}` : "/tickets");

export async function fetchTickets(game: Game) {
  setTickets(game, (await updated(game)) ?? (await readTickets(game.id)).tickets);
}

/** The held tickets with the news applied, or null if they must all be read. */
async function updated(game: Game): Promise<Ticket[] | null> {
  const [since, changes] = [earliestNews(game), changesIn(game)];
  if (!since || !changes) return null;
  const tickets = new Map(heldTickets(game));
  for (const serial of changes.voided) tickets.delete(serial);
  for (const serial of changes.renamed.filter((each) => tickets.has(each))) {
    const ticket = await orNullIfRefused(send<Ticket>(game.id, "GET", `/tickets/${serial}`), "not_found");
    if (!ticket) return null;
    tickets.set(serial, ticket);
  }
  for (const ticket of (await readTickets(game.id, since)).tickets) tickets.set(ticket.serial, ticket);
  return tickets.size < game.guests ? null : [...tickets.values()];
}

/** From the newest ticket that is held, or from the first latecomer, since undoing a first ball lets them in. */
function earliestNews(game: Game): string | null {
  const held = [...heldTickets(game).values()];
  const timeOf = ({ takenAt }: Ticket) => (takenAt ? Date.parse(takenAt) : 0);
  const isEdited = ticketsAsOf(game).pastEdits !== game.pastEdits;
  const latecomers = isEdited ? held.filter(({ fromRound }) => fromRound > game.round) : [];
  const since = Math.min(Math.max(0, ...held.map(timeOf)) - OVERLAP, ...latecomers.map(timeOf));
  return since > 0 ? new Date(since).toISOString() : null;
}

/**
 * The game lists the serials that changed, and its count of void tickets tells how. Null if that leaves a doubt,
 * if the list doesn't go back to the last fetch, or if there are many names to read.
 */
function changesIn(game: Game): Record<"voided" | "renamed", number[]> | null {
  const { lastChange, voided } = ticketsAsOf(game);
  const runs = game.ticketChanges.filter(({ edit }) => edit > lastChange);
  if (runs.length && runs[0].edit !== lastChange + 1) return null;
  const serials = [
    ...new Set(
      runs.flatMap(({ first, last }) =>
        Array.from({ length: last - first + 1 }, (_, index) => first + index),
      ),
    ),
  ];
  const newlyVoid = game.tickets - game.guests - voided;
  if (newlyVoid === serials.length) return { voided: serials, renamed: [] };
  return !newlyVoid && serials.length <= MOST_READ_SINGLY ? { voided: [], renamed: serials } : null;
}
