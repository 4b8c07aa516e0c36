import { pageData } from "./page-data";

interface Site {
  url: string;
  name: string;
  handle: string;
  x: string;
  bluesky: string;
}

/** The site's public address, its name and its owner's handles, from content/site.toml. */
export const site = pageData<Site>("site");
