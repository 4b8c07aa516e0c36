// What a guest asks the server to do with their ticket.

import { signal } from "@preact/signals";
import { ApiError, explain, isRefusal, request } from "../../shared/api";
import { createSender, stamped, without } from "../../shared/queue";
import { toast } from "../../shared/toast";
import type { Prize } from "../rules/game";
import { ended, outcomeOf, withOutcome, withTicket } from "./replies";
import { edit, gameId, update, visit } from "./store";
import { holderName, type Outcome, type Step, ticketRequest } from "./visit";

/** Why the last request for a ticket failed. */
export const doorError = signal("");

export const sender = createSender({
  lock: "evbingo.guest",
  nextStep(skip) {
    const step = visit().pending.at(0);
    return step && !skip.includes(step.id) ? { subject: step.id, send: () => send(step) } : null;
  },
});

/** The request is sent until it is answered, always with the same id, so a lost reply costs no second ticket. */
export function takeTicket(name: string) {
  doorError.value = "";
  update((now) => {
    const requestId = ticketRequest(now)?.requestId ?? newRequestId();
    return { ...now, pending: [stamped({ kind: "takeTicket", name, requestId })] };
  });
  return sender.flush();
}

/** Whoever knows a request's id can get its ticket's secret, so it must be as hard to guess. */
const newRequestId = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export function eraseName() {
  edit((now) => ({ ...now, pending: [...now.pending, stamped({ kind: "eraseName" })] }));
  return sender.flush();
}

async function send(step: Step) {
  if (step.kind === "takeTicket") return askForTicket(step);
  const reply = await aboutTicket((url, secret) => request("PATCH", url, { secret, body: { name: null } }));
  update((now) => ({ ...(reply ? withTicket(now, reply) : now), pending: without(now.pending, step) }));
}

async function askForTicket(step: Step & { kind: "takeTicket" }) {
  const { name, requestId } = step;
  try {
    const ticket = await request("POST", `/api/games/${gameId()}/tickets`, { body: { name, requestId } });
    update((now) => ({ ...now, ticket, ended: null, pending: [] }));
    doorError.value = "";
  } catch (error) {
    doorError.value = explain(error);
    if (error instanceof ApiError && error.isTemporary) throw error;
    update((now) => ({ ...now, pending: without(now.pending, step) }));
  }
}

export async function readTicket() {
  const reply = await aboutTicket((url, secret) => request("GET", url, { secret }));
  if (!reply) return;
  if (holderName(visit()) && !reply.name) toast("Se ha quitado el nombre de tu cartón. Sigues jugando.");
  update((now) => withTicket(now, reply));
}

export async function voidTicket() {
  await aboutTicket((url, secret) => request("DELETE", url, { secret }));
  update((now) => ended(now, "void"));
}

export async function shout(prize: Prize) {
  const { live } = visit();
  if (!live) return;
  update((now) => ({ ...now, outcome: null }));
  const body = { prize, round: live.round };
  const outcome = await aboutTicket((url, secret) => request("POST", `${url}/shout`, { secret, body })).then(
    (verdict) => verdict && outcomeOf(prize, verdict, live.figure),
    (error): Outcome => {
      const kind = error.isTemporary && error.status !== 429 ? "unanswered" : "refused";
      return { prize, kind, callsKnown: live.calls.length, message: explain(error) };
    },
  );
  update((now) => (outcome && now.live?.round === live.round ? withOutcome(now, outcome, Date.now()) : now));
}

type TicketUrl = `/api/games/${string}/tickets/${number}`;

/** Makes a request about the ticket. Resolves to null if there is none, or if it turns out to be void. */
async function aboutTicket<Reply>(ask: (url: TicketUrl, secret?: string) => Promise<Reply>) {
  const { ticket } = visit();
  if (!ticket) return null;
  try {
    return await ask(`/api/games/${gameId()}/tickets/${ticket.serial}`, ticket.secret);
  } catch (error) {
    if (!isRefusal(error, "not_found", "forbidden")) throw error;
    update((now) => ended(now, "void"));
    return null;
  }
}
