// The games that this device remembers.

import { longDate } from "../../rules/calendar.js";
import { isBehind } from "../../rules/ledger.js";
import { counted } from "../../rules/text.js";
import { byId, el } from "../../ui/dom.js";
import * as gameStore from "../state/game-store.js";

export function drawGameList() {
  const items = gameStore.all().map((ledger) => {
    const { known } = ledger;
    const facts = `${counted(known.printed + (known.tickets ?? 0), "cartón", "cartones")}. Se guarda hasta el ${longDate(known.expiresAt)}.`;
    const unsent = isBehind(ledger) ? " Tiene cambios sin enviar: ábrela con conexión." : "";
    const link = el("a", { href: `#game=${known.id}` }, el("bdi", {}, known.title));
    return el("li", {}, link, el("div", { class: "hint" }, facts + unsent));
  });
  byId("game-list").replaceChildren(...items);
  byId("my-games").hidden = !items.length;
}
