// Requests that carry a game's key, and replacing that key.

import { ApiError, isRefusal, type Method, request } from "../../shared/api";
import { savedGame, updateGame } from "./saved-games";

const KEY_IN_DOUBT = new ApiError("unreachable", "Falta que el servidor confirme el cambio de llaves.", 0);

/** While the keys are being replaced nobody knows which one is good, so nothing else is sent. */
export function secretOf(id: string): string | undefined {
  const saved = savedGame(id);
  if (saved?.keyRequest) throw KEY_IN_DOUBT;
  return saved?.secret;
}

export const send = async <Reply = unknown>(id: string, method: Method, tail = "", body?: object) =>
  (await request<unknown>(method, `/api/games/${id}${tail}`, { body, secret: secretOf(id) })) as Reply;

/** Sends the stored request for new keys, if there is one. A repeat gets the same keys, so no reply is lost for good. */
export async function finishReplacingKeys(id: string) {
  const saved = savedGame(id);
  if (!saved?.keyRequest) return;
  try {
    const { secret, helperSecret } = await request("POST", `/api/games/${id}/key`, {
      body: { requestId: saved.keyRequest },
      secret: saved.secret,
    });
    updateGame(id, (now) => ({
      ...now,
      known: { ...now.known, helperSecret },
      secret,
      keyRequest: undefined,
      keySaved: false,
    }));
  } catch (error) {
    if (isRefusal(error, "forbidden", "not_found"))
      updateGame(id, (now) => ({ ...now, keyRequest: undefined }));
    throw error;
  }
}
