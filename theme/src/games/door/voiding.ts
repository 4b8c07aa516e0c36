// Voiding one ticket, or everyone who came in after it.

import { ask } from "../../shared/ask";
import { LIMITS } from "../../shared/limits";
import { counted } from "../../shared/text";
import { toast } from "../../shared/toast";
import type { Ticket } from "../rules/game";
import { withThousands } from "../setup/numbers";
import { readTickets } from "../state/fetch-tickets";
import { send } from "../state/requests";
import { askServer, sync } from "../state/sync";

type Arrival = Pick<Ticket, "serial" | "takenAt">;

const timeOf = ({ takenAt }: Arrival) => (takenAt ? Date.parse(takenAt) : 0);

export const byArrival = (one: Arrival, other: Arrival) =>
  timeOf(one) - timeOf(other) || one.serial - other.serial;

/** With no Intl, whose first use loads its time zones and holds the page up. */
export const timeOfDay = (takenAt: string) => new Date(takenAt).toTimeString().slice(0, 8).replace(/^0/, "");

/** `later` is how many guests came in after this one. */
export async function voidTicket(gameId: string, ticket: Ticket, later: number) {
  const { serial, takenAt } = ticket;
  const choice = await ask({
    title: `¿Anular el cartón ${serial}?`,
    body: "Deja de jugar y pierde su nombre y sus premios, sin vuelta atrás. Su plaza queda libre. Si ya tiene diploma, lo conserva.",
    choices: { one: "Anular", ...(takenAt && later > 0 && { all: "Este y todos los posteriores…" }) },
    cancel: "Dejarlo",
  });
  if (choice === "one") await askServer(gameId, "DELETE", `/tickets/${serial}`);
  if (choice === "all" && takenAt) await voidFrom(gameId, { serial, takenAt }, later + 1);
}

async function voidFrom(gameId: string, first: { serial: number; takenAt: string }, count: number) {
  const choice = await ask({
    title: `¿Anular ${withThousands(count)} cartones?`,
    body: `Son el ${first.serial}, de las ${timeOfDay(first.takenAt)}, y todos los que han entrado después. Pierden su nombre y sus premios, sin vuelta atrás, y sus plazas quedan libres.`,
    choices: { shut: "Anularlos y cerrar la puerta", open: "Solo anularlos" },
    cancel: "Dejarlo",
  });
  if (!choice) return;
  toast("Anulando…");
  if (choice === "shut") await send(gameId, "PATCH", "", { phones: 0 });
  // The server's list also has those who came in just now, and those who voided their own ticket.
  const { tickets, left } = await readTickets(gameId, first.takenAt);
  const isLater = (each: Arrival) => byArrival(each, first) >= 0;
  await voidAll(gameId, [...tickets, ...left].filter(isLater));
  toast(`${counted(tickets.filter(isLater).length, "cartón anulado", "cartones anulados")}.`);
}

/** A ticket that its own guest voided keeps its place until the organiser voids it too. */
export const freeAbandonedPlaces = async (gameId: string) =>
  voidAll(gameId, (await readTickets(gameId)).left);

/** The latest go first, so that if it is cut short the first is still in the list, to try again from. */
async function voidAll(gameId: string, tickets: Arrival[]) {
  const serials = tickets.sort(byArrival).map(({ serial }) => serial);
  while (serials.length)
    await send(gameId, "POST", "/tickets/void", { serials: serials.splice(-LIMITS.requestSerials) });
  await sync(gameId);
}
