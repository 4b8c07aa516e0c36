// All that a guest's phone asks of the server.

import { ApiError, explain, isRefusal, request, watch } from "../core/api.js";
import { poll } from "../core/poll.js";
import { MAX_ROUNDS } from "../rules/game.js";
import { following, isPlaying, withOutcome } from "../rules/guest.js";
import { needed } from "../rules/prizes.js";
import { changed, gameId, update, visit } from "./store.js";

/** @import {Live, Outcome} from "../rules/guest.js" */
/** @import {Prize} from "../rules/prizes.js" */

// docs/costs.md prices an evening at this pace.
const PACE = { fastest: 1500, slowest: 4000 };
const LULL = 60_000;
// Only the round is cached, so a room spreads its other requests over this long.
const SPREAD = 20_000;
const DIPLOMA = { every: 4000, awaitedFor: 20 * 60_000 };

const watching = watch();
/** @type {ReturnType<typeof poll> | undefined} */
let polling;
let isHeard = true;
let detailsDueAt = 0;
let ticketReadAt = 0;

export const isConnected = () => isHeard;

const gamePath = () => `/api/games/${gameId()}`;

export function startSync() {
  const patience = () => (isPlaying(visit()) && !isOver() ? LULL : 0);
  polling = poll(look, { ...PACE, patience });
  polling.now();
}

function isOver() {
  const { live } = visit();
  return live?.prizes.every((prize) => live.awarded.includes(prize));
}

async function look() {
  const before = visit();
  try {
    /** @type {Live} */
    const live = await watching(`${gamePath()}/live`);
    isHeard = true;
    update((now) => ({
      ...following(now, live, Date.now()),
      ended: now.ended === "gone" ? null : now.ended,
    }));
    if (before.live && live.round !== before.live.round) {
      detailsDueAt = Math.min(detailsDueAt, Date.now() + Math.random() * SPREAD);
    }
    await catchUp();
    return JSON.stringify(live) !== JSON.stringify(before.live);
  } catch (error) {
    if (isRefusal(error, "not_found")) {
      polling?.stop();
      update(() => ({ ended: "gone", game: null, live: null, ticket: null, asking: null }));
    } else {
      isHeard = false;
      changed();
    }
    throw error;
  }
}

async function catchUp() {
  const { asking, diplomaDueSince } = visit();
  const now = Date.now();
  if (now >= detailsDueAt) await readDetails();
  else if (now - diplomaDueSince < DIPLOMA.awaitedFor && now - ticketReadAt > DIPLOMA.every)
    await readTicket();
  if (asking && !sending) await sendRequest().catch(explain);
}

async function readDetails() {
  const { title, situations, prizeNames, sponsor } = await request(
    "GET",
    `${gamePath()}?fromRound=${MAX_ROUNDS}`,
  );
  update(() => ({ game: { title, situations, prizeNames, sponsor } }));
  await readTicket();
  detailsDueAt = Number.POSITIVE_INFINITY;
}

/**
 * @param {string} method
 * @param {string} [tail]
 * @param {object} [body]
 * @returns {Promise<any>} Null if there is no ticket, or it turns out to be void.
 */
async function aboutTicket(method, tail = "", body = undefined) {
  const { ticket } = visit();
  if (!ticket) return null;
  try {
    return await request(method, `${gamePath()}/tickets/${ticket.serial}${tail}`, {
      body,
      secret: ticket.secret,
    });
  } catch (error) {
    if (!isRefusal(error, "not_found", "forbidden")) throw error;
    forgetTicket();
    return null;
  }
}

const forgetTicket = () =>
  update(() => ({ ended: "void", ticket: null, dabs: [], won: [], outcome: null, diplomaDueSince: 0 }));

/** @param {{name: string | null, diploma: {id: string, secret: string} | null} | null} reply */
function keepTicket(reply) {
  if (!reply) return;
  const { name, diploma } = reply;
  update(({ ticket, diplomas }) => ({
    ticket: ticket && { ...ticket, name },
    ...(diploma && !diplomas.some(({ id }) => id === diploma.id)
      ? { diplomas: [diploma, ...diplomas], diplomaDueSince: 0 }
      : {}),
  }));
}

async function readTicket() {
  ticketReadAt = Date.now();
  keepTicket(await aboutTicket("GET"));
}

let sending = false;

/**
 * The request is stored first, and sent until it is answered, so that a lost reply costs no second ticket.
 * @param {string} name
 */
export async function takeTicket(name) {
  const fresh = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) =>
    byte.toString(16).padStart(2, "0"),
  );
  update(({ asking }) => ({ asking: { name, requestId: asking?.requestId ?? fresh.join("") } }));
  await sendRequest();
}

async function sendRequest() {
  sending = true;
  try {
    const ticket = await request("POST", `${gamePath()}/tickets`, { body: visit().asking ?? {} });
    update(() => ({ ticket, asking: null, ended: null }));
    detailsDueAt = 0; // The list can change until the first ticket is out.
    polling?.now();
  } catch (error) {
    if (error instanceof ApiError && !error.isTemporary) update(() => ({ asking: null }));
    throw error;
  } finally {
    sending = false;
  }
}

/** @param {Prize} prize */
export async function shout(prize) {
  const { live } = visit();
  if (!live) return;
  const outcome = await aboutTicket("POST", "/shout", { prize, round: live.round }).then(
    (verdict) => verdict && outcomeOf(prize, verdict),
    (error) => {
      const kind = error.isTemporary && error.status !== 429 ? "unanswered" : "refused";
      return { prize, kind, callsKnown: live.calls.length, message: explain(error) };
    },
  );
  update((now) => (outcome && now.live?.round === live.round ? withOutcome(now, outcome, Date.now()) : {}));
  polling?.wake();
}

/**
 * @param {Prize} prize
 * @param {{won: boolean, removed?: boolean, awarded: Prize[], cells: (number | null)[], missing: number[], callsKnown: number}} verdict
 * @returns {Outcome}
 */
function outcomeOf(prize, { won, removed, awarded, cells, missing, callsKnown }) {
  if (won)
    return { prize, callsKnown, kind: removed ? "removed" : awarded.includes(prize) ? "late" : "true" };
  const called = new Set(cells.map(Number).filter((number) => !missing.includes(number)));
  return { prize, callsKnown, kind: "false", lacking: needed(cells, called, prize) };
}

export const eraseName = async () => keepTicket(await aboutTicket("PATCH", "", { name: null }));

export async function giveUpTicket() {
  await aboutTicket("DELETE");
  forgetTicket();
}
