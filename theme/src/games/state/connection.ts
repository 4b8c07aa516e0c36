// How each game's requests are going, so that a screen can say so without waiting for a time-out.

import { type Signal, signal } from "@preact/signals";
import { ApiError } from "../../shared/api";

/** How long a request may take, in milliseconds, before the organiser is told that there is no answer. */
export const PATIENCE = 2000;
const FRESH_FOR = 15_000;

export const NO_ANSWER = new ApiError("unreachable", "El servidor no responde.", 0);

interface Connection {
  failure: Signal<ApiError | null>;
  isFresh: Signal<boolean>;
  answeredAt: number;
  overdueTimer?: number;
}

const connections = new Map<string, Connection>();

function connectionOf(id: string): Connection {
  const connection = connections.get(id) ?? { failure: signal(null), isFresh: signal(false), answeredAt: 0 };
  connections.set(id, connection);
  return connection;
}

/** Why the last try failed, or NO_ANSWER if this one is taking too long. */
export const trouble = (id: string) => connectionOf(id).failure.value;

/** False on opening a game, and on waking a phone, until the server has answered. */
export const isFresh = (id: string) => connectionOf(id).isFresh.value;

export function noteWait(id: string) {
  const connection = connectionOf(id);
  connection.overdueTimer ??= setTimeout(() => noteOutcome(id, trouble(id) ?? NO_ANSWER), PATIENCE);
  if (Date.now() - connection.answeredAt >= FRESH_FOR) connection.isFresh.value = false;
}

/** A long try isn't overdue while its replies keep coming. A real failure stands until a whole try succeeds. */
export function noteProgress(id: string) {
  noteOutcome(id, trouble(id) === NO_ANSWER ? null : trouble(id));
  noteWait(id);
}

export function noteOutcome(id: string, failure: ApiError | null) {
  const connection = connectionOf(id);
  clearTimeout(connection.overdueTimer);
  connection.overdueTimer = undefined;
  connection.failure.value = failure;
  if (failure) return;
  connection.answeredAt = Date.now();
  connection.isFresh.value = true;
}
