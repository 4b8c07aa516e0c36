// What a guest takes away, and what they can leave no trace of.

import { explain } from "../core/api.js";
import { ask } from "../ui/ask.js";
import { byId, drawIfChanged, el } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { gameId, onChange, visit } from "./store.js";
import { eraseName, giveUpTicket } from "./sync.js";

export function startAfterwards() {
  byId("erase").addEventListener("click", erase);
  // The page is the same for every game, and a report must say which.
  const report = document.querySelector(".report [href^=mailto]");
  if (report instanceof HTMLAnchorElement) report.href += encodeURIComponent(`#game=${gameId()}`);
  let held = visit().diplomas.length;
  onChange(({ diplomas, ended, live, won }) => {
    const isRoundWon = live?.winners.some(({ prize }) => prize === live.prizes.at(-1));
    byId("invitation").hidden = !(ended || isRoundWon || diplomas.length || won.length);
    byId("diplomas").hidden = !diplomas.length;
    drawIfChanged(byId("diploma-list"), diplomas, () => diplomas.flatMap(shown));
    if (diplomas.length > held) byId("diplomas").scrollIntoView();
    held = diplomas.length;
  });
}

/** @param {{id: string, secret: string}} diploma */
function shown(diploma) {
  const picture = el("img", { src: `/v/${diploma.id}/diploma.png`, alt: "Tu diploma" });
  picture.addEventListener("error", () => picture.remove());
  const link = el(
    "a",
    { class: "button primary", href: `/#card=${diploma.id}&k=${diploma.secret}` },
    "Ver mi diploma",
  );
  return [picture, el("p", { class: "actions" }, link)];
}

async function erase() {
  const { ticket, diplomas } = visit();
  /** @type {Record<string, string>} */
  const ofName = ticket?.name ? { name: "Borrar mi nombre" } : {};
  /** @type {string | null} */
  const choice = await ask({
    title: "¿Qué borramos?",
    body: [
      ticket?.name && "Sin nombre, el cartón sigue jugando.",
      "Anulado, el cartón pierde sus premios y no se recupera.",
      diplomas.length && "El nombre de un diploma se quita desde el propio diploma.",
    ]
      .filter(Boolean)
      .join(" "),
    choices: { ...ofName, ticket: "Anular mi cartón" },
    cancel: "Nada",
  });
  try {
    if (choice === "ticket") await giveUpTicket();
    if (choice === "name") await eraseName().then(() => toast("Nombre borrado. Sigues jugando."));
  } catch (error) {
    toast(explain(error));
  }
}
