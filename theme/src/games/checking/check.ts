// Checking a shout. The device first catches up if the server is quick, but the room is never kept waiting for it.

import { batch, signal } from "@preact/signals";
import { pauseForCheck } from "../calling/timer";
import { conflictIn } from "../rules/catch-up";
import type { Game, Prize, Verdict, Win } from "../rules/game";
import { readLabel, readSerial, serialOf } from "../rules/labels";
import { isSameWin, prizeInPlay } from "../rules/podium";
import { type CheckError, judge } from "../rules/verdict";
import { PATIENCE, trouble } from "../state/connection";
import { desk } from "../state/desk";
import { savedGame } from "../state/saved-games";
import { record, sync } from "../state/sync";

/** A check that reached a verdict, with what it was judged by. */
export interface Finding extends Pick<Game, "calls" | "calledAt"> {
  kind: "verdict";
  verdict: Verdict;
  prize: Prize;
  /** Whether the device had just heard from the server. */
  isCurrent: boolean;
}

export type Outcome = { gameId: string } & (
  | Finding
  | { kind: "waiting" }
  | { kind: "refused"; error: CheckError | "not_found"; serial: number }
);

export const typedLabel = signal("");
export const outcome = signal<Outcome | null>(null);
/** True from when a scanned label is put in the field until its button has taken the focus. */
export const isOffered = signal(false);

/** A prize that was picked instead of the one in play. The choice lasts for as long as that one is in play. */
const chosen = signal<{ prize: string; stage: string } | null>(null);
const stageOf = (game: Game) => [game.id, game.round, prizeInPlay(game)].join();

export function choosePrize(prize: string) {
  if (desk.value) chosen.value = { prize, stage: stageOf(desk.value.game) };
}

export function shoutedPrize(game: Game): Prize {
  const picked = chosen.value?.stage === stageOf(game) ? chosen.value.prize : null;
  return (
    game.prizes.find((prize) => prize === picked) ?? prizeInPlay(game) ?? game.prizes[game.prizes.length - 1]
  );
}

/** The win that the verdict on screen is about. */
export function checkedWin(game: Game): Win | undefined {
  const found = outcome.value;
  if (found?.kind !== "verdict" || !found.verdict.won) return undefined;
  return game.wins.find((win) => isSameWin(win, { ...found.verdict, prize: found.prize }));
}

/** A verdict goes for good with its round, with its win, or with a ball that it counted. */
export const dropOutdatedVerdicts = () =>
  desk.subscribe((now) => {
    if (now && outcome.value && !stillHolds(outcome.value, now.game)) outcome.value = null;
  });

function stillHolds(found: Outcome, game: Game): boolean {
  if (found.gameId !== game.id) return false;
  if (found.kind !== "verdict") return true;
  if (found.verdict.round !== game.round) return false;
  return found.verdict.won
    ? Boolean(checkedWin(game))
    : found.calls.every((number) => game.calls.includes(number));
}

/** Takes a label that came from a QR code. `atOnce` if someone has already pressed a button to check it. */
export function offerCheck(label: string, { atOnce, prize }: { atOnce: boolean; prize: string | null }) {
  outcome.value = null;
  typedLabel.value = label;
  if (prize) choosePrize(prize);
  if (atOnce) check();
  else isOffered.value = true;
}

export async function check() {
  // A barcode scanner types the QR code's whole address.
  const typed = typedLabel.value.trim().replace(/^https?:.*\//i, "");
  const before = desk.value?.game;
  if (!before || !typed || outcome.value?.kind === "waiting") return;
  // The prize is the one that was on screen, whatever catching up brings.
  const [gameId, wanted] = [before.id, shoutedPrize(before)];
  pauseForCheck();
  outcome.value = { gameId, kind: "waiting" };
  const asked = readSerial(typed) ?? typed;
  const isCurrent = (asked !== typed || readLabel(typed) !== null) && (await catchesUp(gameId));
  const now = desk.value;
  if (now?.game.id !== gameId) {
    outcome.value = null;
    return;
  }
  const { game, tickets } = now;
  const { figure } = game;
  const prize = game.prizes.includes(wanted) ? wanted : shoutedPrize(game);
  const verdict = judge(game, now, asked, prize);
  if ("error" in verdict) {
    const error = isCurrent && verdict.error === "not_held" ? "not_found" : verdict.error;
    outcome.value = { gameId, kind: "refused", error, serial: serialOf(typed) };
    return;
  }
  // The keyboard would hide the verdict on a phone, and on a laptop Space should draw the next ball.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  const { serial, label, cells, newWins, won } = verdict;
  batch(() => {
    const guestName = tickets.get(serial)?.name;
    if (newWins.length) record(gameId, game.round, { kind: "check", prize, label, cells, figure, guestName });
    // A false shout keeps its label, so that it can be checked for another prize.
    if (won) typedLabel.value = "";
    const { calls, calledAt } = game;
    outcome.value = { gameId, kind: "verdict", verdict, prize, calls, calledAt, isCurrent };
  });
}

/** Whether the device gets all that the server has, in the time that a room will wait. */
async function catchesUp(id: string): Promise<boolean> {
  const tried = sync(id).then(() => {
    const saved = savedGame(id);
    return !trouble(id) && saved !== null && !conflictIn(saved);
  });
  if (trouble(id)) return false;
  return Promise.race([tried, new Promise<boolean>((resolve) => setTimeout(resolve, PATIENCE, false))]);
}
