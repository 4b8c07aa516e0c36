import { el } from "./dom.js";

const LONG_ENOUGH = 60_000;

/**
 * Hands the person a file that was made or fetched here.
 * @param {Blob} blob
 * @param {string} name
 */
export function saveFile(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LONG_ENOUGH);
}
