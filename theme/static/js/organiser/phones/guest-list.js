// Who is playing on a phone, and what to do about a name or a ticket that shouldn't be there.

import { explain } from "../../core/api.js";
import { ask } from "../../ui/ask.js";
import { button, byId, drawIfChanged, el } from "../../ui/dom.js";
import { toast } from "../../ui/toast.js";
import { input } from "../forms.js";
import * as gameStore from "../state/game-store.js";
import { askServer, showing } from "../state/open-game.js";

/** @import {Ticket} from "../../rules/guest.js" */

const MOST_SHOWN = 30;

/** @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

export function startGuestList() {
  input("guest-search").addEventListener("input", gameStore.changed);
  showing(["imprimir"], ({ game, tickets }) => {
    byId("guests").hidden = !tickets.size;
    const sought = folded(input("guest-search").value);
    const found = [...tickets.values()].filter(
      ({ serial, name }) => !sought || String(serial) === sought || folded(name ?? "").includes(sought),
    );
    // The earliest, so that no row moves under a finger while the room fills.
    const shown = found.slice(0, MOST_SHOWN);
    drawIfChanged(byId("guest-list"), [game.id, game.round, shown], () =>
      shown.map((ticket) => row(game.id, game.round, ticket)),
    );
    const more = found.length - shown.length;
    byId("guests-more").textContent = more
      ? `Y ${more} más: búscalos arriba.`
      : found.length
        ? ""
        : "No hay nadie así.";
  });
}

/**
 * @param {string} id
 * @param {number} round
 * @param {Ticket} ticket
 */
function row(id, round, { serial, name, fromRound }) {
  /** @type {(words: string, action: () => unknown) => HTMLElement} */
  const link = (words, action) => {
    const element = button(words, action, "link");
    element.setAttribute("aria-label", `${words}: cartón ${serial}`);
    return element;
  };
  const facts = `Cartón ${serial}${fromRound > round ? `, desde la ronda ${fromRound}` : ""}`;
  return el(
    "li",
    { class: "entry" },
    el("div", {}, el("b", {}, el("bdi", {}, name ?? "Sin nombre")), el("div", { class: "hint" }, facts)),
    name ? link("Borrar nombre", () => blankName(id, serial, name)) : "",
    link("Anular", () => voidTicket(id, serial)),
  );
}

/**
 * @param {string} id
 * @param {number} serial
 * @param {string} name
 */
export async function blankName(id, serial, name) {
  const sure = await ask({
    title: `¿Borrar el nombre del cartón ${serial}?`,
    body: el(
      "p",
      {},
      "«",
      el("bdi", {}, name),
      "» desaparece del cartón y de sus premios. El cartón sigue jugando.",
    ),
    choices: { yes: "Borrar" },
    cancel: "Dejarlo",
  });
  if (sure) await askServer(id, "PATCH", `/tickets/${serial}`, { name: null }).catch(complain);
}

/**
 * @param {string} id
 * @param {number} serial
 */
async function voidTicket(id, serial) {
  const sure = await ask({
    title: `¿Anular el cartón ${serial}?`,
    body: "Deja de jugar y pierde su nombre y sus premios, sin vuelta atrás. Un diploma ya expedido se queda.",
    choices: { yes: "Anular" },
    cancel: "Dejarlo",
  });
  if (sure) await askServer(id, "DELETE", `/tickets/${serial}`).catch(complain);
}

/** @param {unknown} error */
const complain = (error) => toast(explain(error));
