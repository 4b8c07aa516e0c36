// Ordering a batch of cards. An order is stored before it is sent. If its reply is lost it goes out again under the
// same id, so the server makes one batch however often the organiser presses.

import type { Schemas } from "../../shared/api";
import { randomId } from "../../shared/queue";
import { addBatch } from "../state/held-cards";
import { send } from "../state/requests";
import { type SavedGame, savedGame, updateGame } from "../state/saved-games";
import { sync } from "../state/sync";

type Order = NonNullable<SavedGame["order"]>;

/** The ids of the orders that were sent since the page was loaded. */
const sentHere = new Set<string>();

/** Whether the game already has the cards of its stored order. */
export const hasArrived = ({ order, known }: SavedGame): boolean =>
  order !== undefined && known.printed >= (order.printed ?? 0) + order.count;

export const wasSentHere = (order: Order): boolean => sentHere.has(order.requestId);

export const forgetOrder = (gameId: string) =>
  updateGame(gameId, (saved) => ({ ...saved, order: undefined }));

export async function orderBatch(gameId: string, count: number) {
  const order = await orderFor(gameId, count);
  sentHere.add(order.requestId);
  updateGame(gameId, (saved) => ({ ...saved, order }));
  addBatch(
    gameId,
    await send<Schemas["BatchView"]>(gameId, "POST", "/batches", { count, requestId: order.requestId }),
  );
  await sync(gameId);
  forgetOrder(gameId);
}

async function orderFor(gameId: string, count: number): Promise<Order> {
  const earlier = savedGame(gameId)?.order;
  // An order from before a reload may have been made long ago, and only the server can tell.
  if (earlier && !wasSentHere(earlier)) await sync(gameId);
  const saved = savedGame(gameId);
  if (saved?.order?.count === count && !hasArrived(saved)) return saved.order;
  return { count, requestId: randomId(), printed: saved?.known.printed };
}
