/**
 * The site's public address and its profiles, from content/site.toml.
 * @type {{url: string, handle: string, instagram: string, youtube: string}}
 */
export const site = JSON.parse(document.getElementById("site")?.textContent ?? "null");
