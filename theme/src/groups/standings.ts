// A group's standings, and the part of them that is shown first.

import type { Schemas } from "../shared/api";
import { LIMITS } from "../shared/limits";

export type Standings = Schemas["Standings"];
export type Member = Schemas["Member"];

/** The top and the viewer's own row. Resting members are left out, unless nobody is racing. */
export function topRows({ members, you, playingCount }: Standings) {
  const top = members.filter(({ expired, place }) => !expired || place || !playingCount);
  return you && !top.some(({ memberId }) => memberId === you.memberId) ? [...top, you] : top;
}

/** The shortest time between two polls, in milliseconds, so that all the members together make only so many. */
export const pollInterval = (memberCount: number) => (1000 * memberCount) / LIMITS.groupPollsASecond;
