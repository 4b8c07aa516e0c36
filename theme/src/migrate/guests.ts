// Released pages kept a guest's unanswered request for a ticket in a field of its own, and had no queue.
// The round that they kept had less in it, and could hold names that the organiser had not let through.

import type { Live, Visit } from "../games/guest/visit";
import { stamped } from "../shared/queue";
import { upgradeEach } from "./records";

type Released = Omit<Visit, "pending" | "game" | "live"> & {
  asking?: { name: string; requestId: string } | null;
  game: (NonNullable<Visit["game"]> & Pick<Live, "prizeNames" | "sponsor">) | null;
  live: Pick<Live, "round" | "revision" | "calls" | "prizes" | "awarded" | "phonesOpen"> | null;
};

/** The next poll replaces it. Until then, the card plays offline as it did. */
function wholeRound({ game, live }: Pick<Released, "game" | "live">): Live | null {
  if (!game || !live) return null;
  const { title, prizeNames, sponsor } = game;
  return {
    ...{ ...live, title, prizeNames, sponsor, winners: [], contests: [], calledAt: null, restartedAt: 0 },
    ...{ delay: 0, lateEntry: false, phones: 0, guests: 0, pollSeconds: 0, ticketChanges: [] },
    ...{ figure: null, paperInPlay: 0, drawnAgo: {} },
  };
}

export const migrateGuests = () =>
  upgradeEach<Released>("guest.", ({ asking, ...visit }) => {
    if (asking === undefined) return null;
    return {
      pending: [],
      ...visit,
      live: wholeRound(visit),
      ...(asking && { pending: [stamped({ kind: "takeTicket", ...asking })] }),
    };
  });
