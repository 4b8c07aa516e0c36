// Which guests' wins have been shown on this device and put away.

import type { Win } from "../rules/game";
import type { Contest } from "../rules/podium";
import { type SavedGame, updateGame } from "../state/saved-games";

/** Handing the prize over changes the key, since its winner may then need a name or a diploma. */
const keyOf = ({ award }: Contest, { round, prize, serial }: Win) =>
  [round, prize, serial, award?.serials.includes(serial) ? "holds" : ""].join();

export function unseenIn({ seenShouts }: SavedGame, race: Contest): Win[] {
  const seen = new Set(seenShouts);
  return race.wins.filter((win) => !seen.has(keyOf(race, win)));
}

export const markAsSeen = (gameId: string, race: Contest) =>
  updateGame(gameId, (saved) => {
    const ofThisRound = saved.seenShouts?.filter((key) => Number.parseInt(key, 10) >= race.round) ?? [];
    return {
      ...saved,
      seenShouts: [...new Set([...ofThisRound, ...race.wins.map((win) => keyOf(race, win))])],
    };
  });
