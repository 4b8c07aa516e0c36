// The only module that calls the network.

import * as clock from "./clock.js";

const TIMEOUT = 20_000;
const UNREACHABLE = "No hay conexión con el servidor. Inténtalo de nuevo cuando vuelva la cobertura.";

export class ApiError extends Error {
  /**
   * @param {string} code The API's `error`, or "unreachable" if whatever answered was not the API.
   * @param {string} message A Spanish sentence for the player.
   * @param {number} status
   */
  constructor(code, message, status) {
    super(message);
    this.code = code;
    this.status = status;
  }

  /** Whether the same request could work later. */
  get isTemporary() {
    return this.code === "unreachable" || this.status === 429 || this.status >= 500;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {{body?: object, secret?: string | null}} [options]
 * @returns {Promise<any>} The reply's JSON, or null if it has none. Rejects only with an ApiError.
 */
export async function request(method, path, { body, secret } = {}) {
  /** @type {Record<string, string>} */
  const headers = {};
  if (secret) headers.Authorization = `Bearer ${secret}`;
  if (body) headers["Content-Type"] = "application/json";
  const response = await send(path, { method, headers, body: body && JSON.stringify(body) });
  if (response.status === 204) return null;
  // A captive portal or a gateway may answer in the API's place, and is not to be believed.
  const reply = await response.json().catch(() => null);
  if (!reply || (!response.ok && typeof reply.error !== "string")) throw unreachable();
  clock.setBy(response.headers.get("Date"));
  if (!response.ok) throw new ApiError(reply.error, reply.message, response.status);
  return reply;
}

/**
 * A picture or a document from this site.
 * @param {string} url
 * @returns {Promise<Blob>}
 */
export async function download(url) {
  const response = await send(url, {});
  const blob = response.ok && (await response.blob().catch(() => null));
  if (!blob) throw unreachable();
  return blob;
}

/**
 * What to tell the player about a failure. Anything but an ApiError is a bug, and is thrown on.
 * @param {unknown} error
 */
export function explain(error) {
  if (error instanceof ApiError) return error.message;
  throw error;
}

/**
 * @param {string} url
 * @param {RequestInit} init
 */
async function send(url, init) {
  try {
    return await fetch(url, { ...init, cache: "no-store", signal: AbortSignal.timeout(TIMEOUT) });
  } catch {
    throw unreachable();
  }
}

const unreachable = () => new ApiError("unreachable", UNREACHABLE, 0);
