// Before the guest has a card: which game it is, and their name.

import { byId, drawIfChanged, el, setText } from "../ui/dom.js";
import { onSubmit } from "../ui/form.js";
import { gameId, gamesPlayed, onChange, visit } from "./store.js";
import { isConnected, takeTicket } from "./sync.js";

/** @import {Visit} from "../rules/guest.js" */

export function startDoor() {
  const name = byId("guest-name", HTMLInputElement);
  name.value ||= visit().asking?.name ?? "";
  onSubmit(byId("door-form"), () => takeTicket(name.value));
  onChange(draw);
}

/** @param {Visit} now */
function draw(now) {
  const { game, live, ticket, asking, ended } = now;
  byId("door").hidden = Boolean(ticket);
  if (ticket) byId("door-error").textContent = "";
  const isOpen = Boolean(game && (live?.phonesOpen || asking));
  setText(byId("door-title"), game?.title ?? "Tu cartón, en el móvil");
  setText(byId("door-news"), news(now, isOpen));
  byId("door-form").hidden = !isOpen;
  byId("door-late").hidden = !live?.calls.length;
  byId("door-watch").hidden = isOpen || !game;
  const others = gameId() || ended ? [] : gamesPlayed();
  drawIfChanged(byId("door-games"), others, () =>
    others.map((id) => el("a", { class: "button", href: `#game=${id}` }, visit(id).game?.title ?? id)),
  );
}

/**
 * @param {Visit} now
 * @param {boolean} isOpen
 */
function news({ game, ended }, isOpen) {
  if (!gameId()) return "Escanea el código QR que enseña quien organiza la partida.";
  if (ended === "gone") return "No consta esta partida: no existe, ha caducado o la han borrado.";
  if (ended === "void") return "Tu cartón está anulado.";
  if (!isConnected()) return "Sin conexión con el servidor. Lo seguimos intentando.";
  if (!game) return "Buscando la partida…";
  return isOpen ? "" : "Ahora mismo no se dan cartones para el móvil. Si vuelve a haber, te lo diremos aquí.";
}
