// Pictures, each held under a key that says all that is on it, so that none can stand in for another.

import * as cards from "../cards/store.js";

/**
 * @typedef {object} Picture
 * @property {"loading" | "ready" | "failed"} stage
 * @property {File} [file] Made ahead, since a share sheet only opens straight after a tap.
 * @property {string} [url]
 * @property {string} [undrawn] The characters of the name that it leaves out.
 */

const MOST_HELD = 8;
const RETRY = 5000;

/** @type {Map<string, Picture>} The least recently wanted comes first. */
const held = new Map();

/**
 * What there is of a picture now. The cards' listeners hear when there is more.
 * @param {string} key
 * @param {string} name Of its file.
 * @param {() => Promise<{blob: Blob, undrawn?: string}>} make
 * @returns {Picture}
 */
export function pictureFor(key, name, make) {
  const picture = held.get(key) ?? load(key, name, make);
  held.delete(key);
  held.set(key, picture);
  for (const [old, { url }] of [...held].slice(0, -MOST_HELD)) {
    if (url) URL.revokeObjectURL(url);
    held.delete(old);
  }
  return picture;
}

/** @type {typeof pictureFor} */
function load(key, name, make) {
  /** @type {Picture} */
  const picture = { stage: "loading" };
  const loaded = async () => {
    try {
      const { blob, undrawn } = await make();
      const file = new File([blob], name, { type: "image/png" });
      Object.assign(picture, { stage: "ready", file, url: URL.createObjectURL(file), undrawn });
    } catch {
      picture.stage = "failed";
      setTimeout(() => held.delete(key) && cards.changed(), RETRY);
    }
    cards.changed();
  };
  loaded();
  return picture;
}

/**
 * @param {HTMLImageElement} image
 * @param {Picture | null} picture
 * @param {string} alt
 */
export function show(image, picture, alt) {
  image.hidden = !picture?.url;
  image.alt = alt;
  if (!picture?.url) image.removeAttribute("src");
  else if (image.src !== picture.url) image.src = picture.url;
}
