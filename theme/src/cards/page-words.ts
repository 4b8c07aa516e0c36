// The owner's words that the dialogs show. _page_words.html puts them in the page.

import { pageData } from "../shared/page-data";

type Lines<Name extends string> = Record<Name, string>;

interface Wording extends Lines<"headline" | "opening" | "anonymous" | "dated"> {
  citations: Record<string, string>;
  unverified: Lines<"merits" | "stamp" | "note">;
  consolation: Lines<"headline" | "merits" | "unscathed" | "conferral" | "stamp" | "note"> &
    Lines<"none" | "few" | "most" | "suffered" | "caused" | "spared">;
}

/** From content/diploma.toml. */
export const wording = () => pageData<Wording>("wording");

/** From content/site.toml. `consent` is the sentence beside the newsletter's box. */
export const owner = () =>
  pageData<Lines<"name" | "controller" | "consent" | "instagram" | "youtube">>("owner");

/** Replaces each `{name}` in a line of the wording. */
export const filled = (line: string, values: Record<string, string>) =>
  line.replace(/\{(\w+)\}/g, (placeholder, name) => values[name] ?? placeholder);
