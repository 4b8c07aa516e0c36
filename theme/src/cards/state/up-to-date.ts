// For what a player does only once the server has been heard.

import { ApiError } from "../../shared/api";
import { LOCKED } from "../status-text";
import { sing } from "./actions";
import { type Card, isErasing, isFrozen, isLocked } from "./card";
import { cardById } from "./store";
import { sync } from "./sync";

const SHORT_WAIT = 2500;

/** Brings a card up to date before a decision, but doesn't keep the player waiting on a bad connection. */
export async function freshen(id: string) {
  await Promise.race([sync({ pull: id }), new Promise((resolve) => setTimeout(resolve, SHORT_WAIT))]);
  sing(id);
}

/** For what can't be done offline. Gives the card under the server's id, or rejects with an ApiError that says why not. */
export async function knownToServer(card: Card | null): Promise<Card & { secret: string }> {
  if (card && (!card.secret || isErasing(card) || card.isReplacingKey)) await sync();
  const now = cardById(card?.id);
  if (now && isLocked(now)) throw new ApiError("forbidden", LOCKED, 403);
  if (!now || now.trouble || isFrozen(now))
    throw new ApiError(
      "not_found",
      "Este cartón ha caducado o no consta en el registro. Pide uno nuevo.",
      404,
    );
  if (!now.secret || isErasing(now) || now.isReplacingKey)
    throw new ApiError("unreachable", "Para eso hace falta conexión. Prueba cuando vuelva la cobertura.", 0);
  return { ...now, secret: now.secret };
}
