// Follows a game with no key. The balls come from /live, which every phone shares. The whole game is a larger
// reply, so it is read only when the results have changed.

import { signal } from "@preact/signals";
import { isRefusal, type Schemas, watch } from "../../shared/api";
import { poll } from "../../shared/poll";
import { SPIN } from "../checking/roulette";
import type { ScreenGame } from "../screen/view";

type Live = Schemas["LiveView"];
type PublicGame = Schemas["GameView"];

const PACE = { fastest: 1000, slowest: 4000, patience: () => 10 * 60_000 };
/** /live says nothing of earlier rounds, nor of a list that is still being edited. */
const REREAD_AFTER = 60_000;
const GONE = "Esta partida ya no existe: ha caducado o la han borrado.";
const OFFLINE = "Sin conexión: puede que hayan salido más bolas.";

export const shownGame = signal<ScreenGame | null>(null);
export const warning = signal("");

export function followGame(id: string) {
  const [readLive, readGame] = [watch<Live>(), watch<PublicGame>()];
  let last: { live: Live; game: PublicGame; readAt: number } | undefined;

  async function look(): Promise<boolean> {
    const live = await readLive(`/api/games/${id}/live`);
    const before = last;
    const isCurrent =
      before &&
      resultsIn(before.live) === resultsIn(live) &&
      agree(before.game, live) &&
      Date.now() - before.readAt < REREAD_AFTER;
    last = isCurrent
      ? { ...before, live }
      : { live, game: await readGame(`/api/games/${id}`), readAt: Date.now() };
    warning.value = "";
    const hasChanged = live !== before?.live || last.game !== before.game;
    if (hasChanged && agree(last.game, live)) shownGame.value = merged(last.game, live);
    return hasChanged;
  }

  const polling = poll(
    () =>
      look().catch((error) => {
        const isGone = isRefusal(error, "not_found");
        warning.value = isGone ? GONE : OFFLINE;
        if (isGone) polling.stop();
        throw error;
      }),
    PACE,
  );
  polling.now();
}

/** It changes whenever the game must be read again. The list can be edited until the first ball. */
const resultsIn = ({ round, calls, winners, contests, ticketChanges, paperInPlay }: Live) =>
  JSON.stringify([round, calls.length > 0, winners, contests, ticketChanges.at(-1), paperInPlay]);

/** /live may be a second behind the game, and then the next look has the new round or the handover. */
const agree = ({ round, awards }: PublicGame, live: Live) =>
  round === live.round && awards.filter((award) => award.round === round).length === live.awarded.length;

function merged({ id, shape, situations, handedOut, wins, awards }: PublicGame, live: Live): ScreenGame {
  const { round, calls, calledAt, awarded, drawnAgo, pollSeconds } = live;
  // /live doesn't say when a card was checked. A screen that opens late celebrates the wins of the last ball.
  const claims = live.winners.map(({ prize, serial, player, cells, call }) => {
    return { round, prize, serial, player, cells, checkedAt: call === calls.length ? calledAt : null };
  });
  return {
    ...live,
    id,
    shape,
    situations,
    handedOut,
    wins,
    awards,
    claims,
    placesLeft: Number(live.phonesOpen),
    spinning: awarded.find((prize) => prize in drawnAgo && 1000 * (drawnAgo[prize] - pollSeconds) < SPIN),
  };
}
