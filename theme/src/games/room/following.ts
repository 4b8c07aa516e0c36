// Follows the round from /live, which a whole room shares. The rest of the game comes with the page.

import { computed, effect, signal } from "@preact/signals";
import { isRefusal, request, type Schemas, watch } from "../../shared/api";
import { LIMITS } from "../../shared/limits";
import { pageData } from "../../shared/page-data";
import { poll } from "../../shared/poll";
import { announce } from "../../shared/toast";
import { beforeAnyBall, type Feed, hearing, released, whenDue } from "../guest/held-back";
import { squaresOf } from "../rules/game";
import { keepFeed, keptFeed } from "./kept-feed";
import { type Details, type FollowedCard, mayBeUnlisted, type Round, roundIn, withUnlisted } from "./round";

const GONE = "Esta partida ya no existe: ha caducado o la han borrado.";
const OFFLINE = "Sin conexión: puede que hayan salido más bolas. Atiende a quien canta.";
// Only /live is cached, so the room spreads its other requests over this long.
const SPREAD = 10_000;

export const card = pageData<FollowedCard | null>("card");
export const details = signal(pageData<Details>("game"));
/** Whether the page came with anything that the room may not have seen, and with a ball that the stream lacks. */
const ahead = pageData<{ mayBe: boolean; byBall: boolean }>("ahead");
const feed = signal<Feed>((ahead.mayBe && keptFeed(details.value.id)) || { live: null, coming: [] });
export const live = computed(() => feed.value.live);
export const round = computed(() => {
  if (!live.value) return asOpened();
  return card ? withUnlisted(card, live.value, roundIn(details.value)) : live.value;
});
export const areBallsHeldBack = computed(() =>
  live.value ? feed.value.coming.some(({ play }) => play.calls.length > 0) : ahead.byBall,
);
/** A paper card that wasn't handed out. While the details are behind the round, nobody can tell. */
export const isLeftOut = computed(() => {
  const { handedOut, handedOutOnlyCounts, round: number } = details.value;
  if (!card?.isPaper || !handedOut || handedOutOnlyCounts) return false;
  if (number !== round.value.round || paperInPlay() !== details.value.paperInPlay) return false;
  const hasWon = round.value.winners.some(({ serial }) => serial === card.serial);
  return !hasWon && !handedOut.some(([first, last]) => first <= card.serial && card.serial <= last);
});
export const trouble = signal("");

const { id } = details.value;
const readLive = watch<Schemas["LiveView"]>();
let detailsReadAt = stageOf(round.value);
let detailsDueAt: number | undefined;

export function startFollowing() {
  const polling = poll(
    () =>
      look().catch((error) => {
        const isGone = isRefusal(error, "not_found");
        trouble.value = isGone ? GONE : OFFLINE;
        if (isGone) polling.stop();
        throw error;
      }),
    {
      fastest: 2000,
      slowest: 6000,
      patience: () => 60_000,
      atLeast: () => 1000 * (live.value?.pollSeconds ?? 0),
    },
  );
  effect(() =>
    whenDue(feed.value, (now) => {
      feed.value = released(feed.value, now);
    }),
  );
  let announced = round.value.calls.at(-1);
  effect(() => {
    const last = round.value.calls.at(-1);
    if (last && last !== announced) {
      const { face, phrase } = squaresOf(details.value)(last);
      announce(`${face} ${phrase}`);
    }
    announced = last;
  });
}

/**
 * The details are read again when this changes. That is at each round's first ball, since the list can change until
 * the game's first. For a card that may have won unlisted, it is also at each ball and handover. For one on
 * paper, it is also when the cards in play change.
 */
function stageOf(shown: Round) {
  if (card && mayBeUnlisted(card, shown)) return JSON.stringify([shown.round, shown.calls, shown.awarded]);
  if (card?.isPaper) return JSON.stringify([shown.round, shown.calls.length > 0, paperInPlay()]);
  return shown.calls.length > 0 ? String(shown.round) : undefined;
}

function paperInPlay() {
  return (live.value ?? details.value).paperInPlay;
}

async function look() {
  const before = JSON.stringify(feed.value);
  const heard = await readLive(`/api/games/${id}/live`);
  trouble.value = "";
  const shown = live.value ?? { ...heard, ...asOpened() };
  feed.value = hearing({ ...feed.value, live: shown }, heard, Date.now());
  keepFeed(id, feed.value);
  await readDetailsIfDue(stageOf(live.value ?? heard));
  return JSON.stringify(feed.value) !== before;
}

/** What a first visit shows until /live answers. Whatever /live adds to it is held back. */
function asOpened() {
  const drawn = roundIn(details.value);
  const opened = { ...drawn, winners: drawn.winners.map((winner) => ({ ...winner, cells: [] })) };
  return ahead.byBall ? beforeAnyBall(opened) : opened;
}

/** A failure is no reason to say that balls may be missing, so it only leaves the details for the next look. */
async function readDetailsIfDue(stage: string | undefined) {
  if (!stage || stage === detailsReadAt) return;
  const isListFixed = details.value.printed > 0 || details.value.calls.length > 0 || details.value.round > 1;
  detailsDueAt ??= Date.now() + (isListFixed ? Math.random() * SPREAD : 0);
  if (Date.now() < detailsDueAt) return;
  // Asking from the last possible round leaves out the past rounds.
  const reply = await request("GET", `/api/games/${id}?fromRound=${LIMITS.gameRounds}`).catch(() => null);
  [detailsReadAt, detailsDueAt] = [reply ? stage : detailsReadAt, undefined];
  if (reply) details.value = reply;
}
