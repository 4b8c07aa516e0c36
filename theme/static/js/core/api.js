// The only module that calls the network.

import * as clock from "./clock.js";

const TIMEOUT = 20_000;
const UNREACHABLE = "No hay conexión con el servidor. Inténtalo de nuevo cuando vuelva la cobertura.";

export class ApiError extends Error {
  /**
   * @param {string} code The API's `error`, or "unreachable" if whatever answered was not the API.
   * @param {string} message A Spanish sentence for the player.
   * @param {number} status
   * @param {number} [retryAfter] Milliseconds that the server asked us to wait.
   */
  constructor(code, message, status, retryAfter = 0) {
    super(message);
    this.code = code;
    this.status = status;
    this.retryAfter = retryAfter;
  }

  /** Whether the same request could work later. */
  get isTemporary() {
    return this.code === "unreachable" || this.status === 429 || this.status >= 500;
  }
}

/**
 * @typedef {object} Options
 * @property {object} [body]
 * @property {string | null} [secret]
 * @property {boolean} [keepalive] The request outlives the page.
 */

/**
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<any>} The reply's JSON, or null if it has none. Rejects only with an ApiError.
 */
export const request = (method, path, options) => exchange(path, initFor(method, options), replyIn);

/**
 * For polling: a GET that costs a 304 while nothing has changed.
 * @returns {(path: string, options?: Options) => Promise<any>} Gives the very same object until it changes.
 */
export function watch() {
  let last = { path: "", tag: "", reply: null };
  return (path, options) => {
    const init = initFor("GET", options);
    const known = last.path === path && last.tag ? last : null;
    if (known) init.headers["If-None-Match"] = known.tag;
    return exchange(path, init, async (response) => {
      if (known && response.status === 304) return known.reply;
      last = { path, tag: response.headers.get("ETag") ?? "", reply: await replyIn(response) };
      return last.reply;
    });
  };
}

/**
 * A picture or a document from this site.
 * @param {string} url
 */
export const download = async (url) => (await downloadWithHeaders(url)).blob;

/** @param {string} url */
export const downloadWithHeaders = (url) =>
  exchange(url, {}, async (response) => {
    if (!response.ok) throw unreachable(response);
    return { blob: await response.blob(), headers: response.headers };
  });

/**
 * What to tell the player about a failure. Anything but an ApiError is a bug, and is thrown on.
 * @param {unknown} error
 */
export function explain(error) {
  if (error instanceof ApiError) return error.message;
  throw error;
}

/**
 * @param {unknown} error
 * @param {...string} codes
 */
export const isRefusal = (error, ...codes) => error instanceof ApiError && codes.includes(error.code);

/**
 * @param {string} method
 * @param {Options} [options]
 */
function initFor(method, { body, secret, keepalive } = {}) {
  /** @type {Record<string, string>} */
  const headers = {};
  if (secret) headers.Authorization = `Bearer ${secret}`;
  if (body) headers["Content-Type"] = "application/json";
  return { method, headers, keepalive, body: body && JSON.stringify(body) };
}

/**
 * The time limit covers the body too.
 * @template T
 * @param {string} url
 * @param {RequestInit} init
 * @param {(response: Response) => Promise<T>} read
 */
async function exchange(url, init, read) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), TIMEOUT);
  try {
    return await read(await fetch(url, { ...init, cache: "no-store", signal: giveUp.signal }));
  } catch (error) {
    throw error instanceof ApiError ? error : unreachable();
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Response} response */
async function replyIn(response) {
  if (response.status === 204) return null;
  // A captive portal or a gateway may answer in the API's place, and is not to be believed.
  const reply = await response.json().catch(() => null);
  if (!reply || (!response.ok && typeof reply.error !== "string")) throw unreachable(response);
  clock.setBy(response.headers.get("Date"));
  if (!response.ok) throw new ApiError(reply.error, reply.message, response.status, pauseIn(response));
  return reply;
}

/** @param {Response} [response] */
const pauseIn = (response) => 1000 * (Number(response?.headers.get("Retry-After")) || 0);

/** @param {Response} [response] */
const unreachable = (response) => new ApiError("unreachable", UNREACHABLE, 0, pauseIn(response));
