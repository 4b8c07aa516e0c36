// Follows the round. Only /live is cached, so the game's list and the ticket are read only when they must be.

import { computed, effect, signal } from "@preact/signals";
import { isRefusal, request, watch } from "../../shared/api";
import { LIMITS } from "../../shared/limits";
import { poll } from "../../shared/poll";
import { whenDue } from "./held-back";
import { ended, mayHaveChanged, withLive, withWhatIsDue } from "./replies";
import { gameId, update, visit } from "./store";
import { readTicket, sender } from "./ticket";
import { isPlaying, type Live, type Visit } from "./visit";

// docs/costs.md prices an evening at this pace. /live asks a large room for a slower one.
const PACE = { fastest: 1500, slowest: 4000 };
const LULL = 60_000;
const DIPLOMA = { every: 4000, awaitedFor: 20 * 60_000 };

/** Whether the last look at the round was answered. */
export const isConnected = signal(true);

const readLive = watch<Live>();
let heard: Live | undefined;
/** The organiser can change the list until there is a ticket or a ball. */
let list: "unread" | "provisional" | "final" = "unread";
/** How things stood when the ticket was last known to be up to date. */
let ticketKnown: { edit: number; questions: string; at: number } | undefined;

export function startFollowing() {
  const polling = poll(
    () =>
      look().catch((error) => {
        if (isRefusal(error, "not_found")) {
          polling.stop();
          update((now) => ended(now, "gone"));
        } else isConnected.value = false;
        throw error;
      }),
    { ...PACE, patience: () => (canStillWin() ? LULL : 0), atLeast: () => 1000 * (heard?.pollSeconds ?? 0) },
  );

  computed(() => visit().ticket?.serial).subscribe(() => polling.now());
  // After a shout a prize is likely to be handed over, so the pace picks up.
  computed(() => visit().outcome?.kind).subscribe(polling.wake);
  effect(() => whenDue(visit(), (now) => update((before) => withWhatIsDue(before, now))));
}

function canStillWin() {
  const { live } = visit();
  return isPlaying(visit()) && live?.prizes.some((prize) => !live.awarded.includes(prize));
}

async function look() {
  const before = heard;
  const live = await readLive(`/api/games/${gameId()}/live`);
  heard = live;
  update((now) => withLive(now, live, Date.now()));
  isConnected.value = true;
  if (visit().pending.length > 0) sender.flush();
  if (list === "unread" || (list === "provisional" && visit().ticket)) await readList(live);
  await keepTicketCurrent(live);
  return live !== before;
}

async function readList({ guests, calls }: Live) {
  const isFinal = guests > 0 || calls.length > 0 || visit().ticket !== null;
  // Asking from the last possible round leaves out the past rounds, which a guest doesn't need.
  const { title, situations, isOwn } = await request(
    "GET",
    `/api/games/${gameId()}?fromRound=${LIMITS.gameRounds}`,
  );
  update((now) => ({ ...now, game: { title, situations, isOwn } }));
  list = isFinal ? "final" : "provisional";
}

async function keepTicketCurrent(live: Live) {
  const [now, { ticket, diplomaDueSince }] = [Date.now(), visit()];
  const [edit, questions] = [live.ticketChanges.at(-1)?.edit ?? 0, questionsOf(visit(), live)];
  const known = ticketKnown;
  const isDue =
    ticket &&
    (!known ||
      mayHaveChanged(ticket.serial, live, known.edit) ||
      (questions && questions !== known.questions) ||
      (now - diplomaDueSince < DIPLOMA.awaitedFor && now - known.at > DIPLOMA.every));
  if (isDue) await readTicket();
  ticketKnown = { edit, questions, at: isDue ? now : (known?.at ?? 0) };
}

/** What only the ticket can answer. It is read again whenever this changes, unless there is nothing to ask. */
function questionsOf(now: Visit, { restartedAt, round }: Live) {
  const { live, ticket, won, diplomaDueSince } = now;
  const isUnlisted = (prize: string) =>
    won.some((win) => win.prize === prize) &&
    !live?.winners.some((each) => each.prize === prize && each.serial === ticket?.serial);
  const crowded = live?.contests.filter(
    ({ prize, wins }) => wins > LIMITS.winnersListed && isUnlisted(prize),
  );
  return [
    !isPlaying(now) && restartedAt > 0 && `a latecomer, after undo ${restartedAt}`,
    diplomaDueSince > 0 && `no diploma, in round ${round}`,
    ...(crowded ?? []).map(({ prize, holders }) => `${prize}, with ${holders} holders`),
  ]
    .filter(Boolean)
    .join();
}
