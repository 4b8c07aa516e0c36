/**
 * The site's public address, its name and its owner's handles, from content/site.toml.
 * @type {{url: string, name: string, handle: string, x: string, bluesky: string}}
 */
export const site = JSON.parse(document.getElementById("site")?.textContent ?? "null");
