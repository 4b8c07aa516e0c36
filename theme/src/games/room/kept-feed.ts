// Carries what a /p page is holding back across a reload, and to the game's other pages in the same tab.

import type { Feed } from "../guest/held-back";

/** A page that last heard longer ago than this is too far behind to go on from. */
const GOOD_FOR = 60_000;

const keyOf = (gameId: string) => `evbingo.feed.${gameId}`;

export function keepFeed(gameId: string, feed: Feed) {
  try {
    sessionStorage.setItem(keyOf(gameId), JSON.stringify({ feed, heardAt: Date.now() }));
  } catch {
    // With storage blocked, a reload starts as a first visit does.
  }
}

export function keptFeed(gameId: string): Feed | null {
  try {
    const kept = JSON.parse(sessionStorage.getItem(keyOf(gameId)) ?? "null");
    return kept && Date.now() - kept.heardAt < GOOD_FOR ? kept.feed : null;
  } catch {
    return null;
  }
}
