// The sample card. It comes from the press itself, with its warnings and how many such cards fit a page.

import { downloadWithHeaders } from "../../core/api.js";
import { byId, el } from "../../ui/dom.js";
import { debounced } from "../forms.js";
import * as gameStore from "../state/game-store.js";

/** @import {Game} from "../../rules/game.js" */

/** The specimen that should be showing: `key` is all that it depends on, and is empty after a failure. */
let wanted = { gameId: "", url: "", key: "" };
let most = Number.POSITIVE_INFINITY;
const fetchSoon = debounced(() => fetchSpecimen(wanted));

/** @param {string} gameId */
export const mostPerPage = (gameId) => (gameId === wanted.gameId ? most : Number.POSITIVE_INFINITY);

/**
 * @param {Game} game
 * @param {URLSearchParams} query
 */
export function showSpecimen({ id, title, situations }, query) {
  if (id !== wanted.gameId) {
    most = Number.POSITIVE_INFINITY;
    for (const place of ["specimen", "print-warnings"]) byId(place).replaceChildren();
  }
  const url = `/print/${id}/muestra?${query}`;
  const key = JSON.stringify([url, title, situations]);
  if (key === wanted.key) return;
  wanted = { gameId: id, url, key };
  fetchSoon();
}

/** @param {typeof wanted} asked */
async function fetchSpecimen(asked) {
  const reply = await downloadWithHeaders(asked.url).catch(() => null);
  const page = new DOMParser().parseFromString((await reply?.blob.text()) ?? "", "text/html");
  if (asked !== wanted) return;
  const card = page.querySelector("section svg");
  byId("specimen").replaceChildren(card ?? el("p", { class: "hint" }, "La muestra necesita conexión."));
  if (!(reply && card)) {
    asked.key = "";
    return;
  }
  byId("print-warnings").replaceChildren(...page.querySelectorAll("#print-warnings p"));
  most = Number(reply.headers.get("X-Most-Per-Page"));
  gameStore.changed();
}
