// The only module that calls the network.

import type { BodyOf, Declared, Method, ReplyTo } from "./api-types";
import * as clock from "./clock";

export type { BodyOf, Method, ReplyTo, Schemas } from "./api-types";

const TIMEOUT = 20_000;
const UNREACHABLE = "No hay conexión con el servidor. Inténtalo de nuevo cuando vuelva la cobertura.";

export class ApiError extends Error {
  constructor(
    /** The API's `error`, or "unreachable" if whatever answered was not the API. */
    readonly code: string,
    /** A Spanish sentence for the player. */
    message: string,
    readonly status: number,
    /** Milliseconds that the server asked us to wait. */
    readonly retryAfter = 0,
  ) {
    super(message);
  }

  /** Whether the same request could work later. */
  get isTemporary() {
    return this.code === "unreachable" || this.status === 429 || this.status >= 500;
  }
}

interface Options<Body = unknown> {
  body?: Body;
  secret?: string | null;
  /** The request outlives the page. */
  keepalive?: boolean;
}

/**
 * Resolves to the reply's JSON, or to null if it has none, and rejects only with an ApiError. The method and the
 * URL decide the types of the body and the reply.
 */
export function request<M extends Method, Url extends `/api/${string}`>(
  method: M & Declared<M, Url>,
  url: Url,
  options?: Options<BodyOf<M, Url>>,
): Promise<ReplyTo<M, Url>>;
/** For a URL that is put together elsewhere, the caller names the reply's type. */
export function request<Reply = never>(
  method: [Reply] extends [never] ? never : Method,
  url: string,
  options?: Options,
): Promise<NoInfer<Reply>>;
export function request(method: Method, url: string, options?: Options) {
  return exchange(url, initFor(method, options), replyIn);
}

/** For polling: a GET that costs a 304, and gives the very same object, while nothing has changed. */
export function watch<Reply>() {
  let last: { url: string; tag: string | null; reply: Reply } | undefined;
  return (url: string, options?: Options): Promise<Reply> => {
    const init = initFor("GET", options);
    const known = last?.url === url ? last : undefined;
    if (known?.tag) init.headers["If-None-Match"] = known.tag;
    return exchange(url, init, async (response) => {
      if (known && response.status === 304) return known.reply;
      last = { url, tag: response.headers.get("ETag"), reply: await replyIn(response) };
      return last.reply;
    });
  };
}

/** A GET that the browser's cache may answer. Such a reply is as old as it likes, so it doesn't set the clock. */
export const readCached = <Reply>(url: string) =>
  exchange(url, { cache: "default" }, (response): Promise<Reply> => {
    if (!response.ok) throw unreachable(response);
    return response.json();
  });

/** A picture or a document from this site. */
export const download = async (url: string) => (await downloadWithHeaders(url)).blob;

export const downloadWithHeaders = (url: string) =>
  exchange(url, {}, async (response) => {
    if (!response.ok) throw unreachable(response);
    return { blob: await response.blob(), headers: response.headers };
  });

/** A refusal that the page makes by itself, to be shown as the server's would be. */
export const invalid = (message: string) => new ApiError("invalid", message, 400);

/** What to tell the player about a failure. Anything but an ApiError is a bug, and is thrown on. */
export function explain(error: unknown) {
  if (error instanceof ApiError) return error.message;
  throw error;
}

export const isRefusal = (error: unknown, ...codes: string[]) =>
  error instanceof ApiError && codes.includes(error.code);

export const orNullIfRefused = <Reply>(reply: Promise<Reply>, ...codes: string[]) =>
  reply.catch((error) => {
    if (isRefusal(error, ...codes)) return null;
    throw error;
  });

function initFor(method: Method, { body, secret, keepalive }: Options = {}) {
  const headers: Record<string, string> = {};
  if (secret) headers.Authorization = `Bearer ${secret}`;
  if (body instanceof Blob) return { method, headers, body };
  if (body) headers["Content-Type"] = "application/json";
  return { method, headers, keepalive, body: body ? JSON.stringify(body) : undefined };
}

/** The time limit covers reading the body too. */
async function exchange<Reply>(url: string, init: RequestInit, read: (response: Response) => Promise<Reply>) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), TIMEOUT);
  try {
    return await read(await fetch(url, { cache: "no-store", ...init, signal: giveUp.signal }));
  } catch (error) {
    throw error instanceof ApiError ? error : unreachable();
  } finally {
    clearTimeout(timer);
  }
}

async function replyIn(response: Response) {
  if (response.status === 204) return null;
  // A captive portal or a gateway may answer in the API's place, and is not to be believed.
  const reply = await response.json().catch(() => null);
  if (!reply || (!response.ok && typeof reply.error !== "string")) throw unreachable(response);
  // A reply that CloudFront has kept bears the date when it was fetched.
  if (!response.headers.has("Age")) clock.setBy(response.headers.get("Date"));
  if (!response.ok) throw new ApiError(reply.error, reply.message, response.status, pauseIn(response));
  return reply;
}

const pauseIn = (response?: Response) => 1000 * (Number(response?.headers.get("Retry-After")) || 0);

const unreachable = (response?: Response) => new ApiError("unreachable", UNREACHABLE, 0, pauseIn(response));
