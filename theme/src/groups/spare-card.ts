// A card that was issued only to take a seat. It stays apart from the player's cards until it has the seat, so
// that a refusal changes nothing that the player sees.

import { readCard } from "../cards/state/replies";
import type { CardReply } from "../cards/state/saved-card";
import { adoptCard } from "../cards/state/seats";
import { orNullIfRefused, request } from "../shared/api";
import * as clock from "../shared/clock";
import * as storage from "../shared/storage";

const KEY = "spareCard";
const KEPT_MS = 10 * 60_000;

type Spare = CardReply & { secret: string };

const kept = () => storage.readJson<Pick<Spare, "id" | "secret">>(KEY);

export async function spareCard(): Promise<Spare> {
  const spare = kept();
  if (spare) return { ...(await readCard(spare)), secret: spare.secret };
  const card = await request<Spare>("POST", "/api/cards", { body: {} });
  storage.writeJson(KEY, { id: card.id, secret: card.secret });
  return card;
}

export function adoptSpare(card: Spare) {
  adoptCard(card, card.secret);
  storage.write(KEY, null);
}

/** Takes in a seat that the server gave although its reply never came. */
export async function recoverSpare() {
  const spare = kept();
  if (!spare) return;
  const card = await orNullIfRefused(readCard(spare), "not_found", "forbidden");
  if (card?.group) adoptSpare({ ...card, secret: spare.secret });
  else if (!card || clock.now() - Date.parse(card.createdAt) > KEPT_MS) storage.write(KEY, null);
}
