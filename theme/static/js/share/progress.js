// «Compartir cómo voy»

import { explain } from "../core/api.js";
import { site } from "../core/site.js";
import * as shelf from "../game/shelf.js";
import { knownToServer } from "../game/sync.js";
import { marked } from "../rules/card.js";
import { copy, shareSheet } from "../ui/clipboard.js";
import { byId } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { progressText } from "./texts.js";

export function startProgressSharing() {
  byId("share-progress").addEventListener("click", () => share().catch((error) => toast(explain(error))));
}

async function share() {
  const card = await knownToServer(shelf.current());
  const text = progressText(marked(card.marks), `${site.url}/c/${card.id}`);
  if (!(await shareSheet({ text })) && (await copy(text)))
    toast("Enlace copiado. Con él se mira, pero no se marca.");
}
