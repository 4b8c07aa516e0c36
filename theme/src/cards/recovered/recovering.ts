// Fetches the cards that a recovery link opens, and keeps them on this device.

import { batch, signal } from "@preact/signals";
import { ApiError, request } from "../../shared/api";
import { noteLinkShown } from "../state/actions";
import { keepCard } from "../state/replies";

/** Anyone can link cards to any address, so past this many the player has to ask for more. */
const AT_ONE_GO = 300;

export const recoveredIds = signal<string[]>([]);
/** "more" means that the address has cards which have yet to be fetched. */
export const progress = signal<"loading" | "more" | "done" | "no link" | ApiError>("loading");

let token: string | undefined;
let next: string | null = null;

/** The token moves from the address bar to the tab's own history, where a reload still finds it. */
export function startRecovering() {
  token = new URLSearchParams(location.search).get("t") ?? history.state?.token;
  history.replaceState({ ...history.state, token }, "", location.pathname);
  fetchCards();
}

export async function fetchCards() {
  progress.value = token ? "loading" : "no link";
  if (!token) return;
  // The list is sorted, so it is shown only at the end. Or its rows would move under the player's finger.
  const found: string[] = [];
  try {
    do found.push(...(await fetchPage(token)));
    while (next && found.length < AT_ONE_GO);
    progress.value = next ? "more" : "done";
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    progress.value = error;
  } finally {
    recoveredIds.value = [...recoveredIds.value, ...found];
  }
}

async function fetchPage(token: string) {
  const page = await request("POST", "/api/recover/cards", { body: { token, next } });
  batch(() => {
    for (const card of page.cards) {
      if (card.secret) keepCard(card, card.secret);
      noteLinkShown(card.id);
    }
  });
  next = page.next;
  return page.cards.map(({ id }) => id);
}
