// The only module that touches localStorage. What it won't take is kept in memory, so play goes on.

const PREFIX = "evbingo.";

/** @type {Map<string, string | null>} Writes that localStorage refused; null is a removal. */
const unsaved = new Map();

/**
 * @param {string} key Without the prefix.
 * @returns {string | null}
 */
export function read(key) {
  if (unsaved.has(key)) return unsaved.get(key) ?? null;
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string | null} value Null removes the key.
 */
export function write(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/**
 * @param {string} key
 * @returns {unknown} Null if it is missing or corrupt.
 */
export function readJson(key) {
  try {
    return JSON.parse(read(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} start */
export function keys(start) {
  const found = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage))
      if (key.startsWith(PREFIX)) found.add(key.slice(PREFIX.length));
  } catch {
    // Blocked: memory is all there is.
  }
  return [...found].filter((key) => key.startsWith(start) && read(key) !== null);
}

/** False while something would be lost on closing the page. */
export const isDurable = () => [...unsaved.values()].every((value) => value === null);

/** @param {() => void} listener Called when another tab writes. */
export const onOutsideChange = (listener) => addEventListener("storage", listener);
