// A paper winner's diploma, handed over as a QR code.

import { request } from "../../core/api.js";
import { site } from "../../core/site.js";
import { button, byId, el, setText } from "../../ui/dom.js";
import { onSubmit } from "../../ui/form.js";
import { qrImage } from "../../ui/qr.js";
import { input, invalid } from "../forms.js";
import { askServer, heldCard, scene } from "../state/open-game.js";

/** @typedef {{round: number, serial: number, cardId?: string, nick?: string | null}} Winner */

const dialog = () => byId("diploma", HTMLDialogElement);
/** @type {Winner} It has a `cardId` once the diploma exists, and a `nick` once the server has told it. */
let winner = { round: 0, serial: 0 };

export function startDiploma() {
  byId("close-diploma").addEventListener("click", () => dialog().close());
  onSubmit(byId("diploma-form"), issue);
}

/**
 * @param {number} round
 * @param {number} serial
 */
export function diplomaButton(round, serial) {
  const element = button("Diploma", () => {
    const issued = scene()?.game.diplomas.find((each) => each.round === round && each.serial === serial);
    open({ round, serial, cardId: issued?.cardId });
  });
  element.setAttribute("aria-label", `Diploma del cartón ${serial}`);
  return element;
}

/** @param {Winner} chosen */
async function open(chosen) {
  winner = chosen;
  setText(byId("diploma-title"), `Diploma del cartón ${chosen.serial}`);
  setText(byId("diploma-error"), "");
  input("winner").value = "";
  draw();
  dialog().showModal();
  // With no network the QR code still shows, without the name.
  const card = chosen.cardId && (await request("GET", `/api/cards/${chosen.cardId}`).catch(() => null));
  if (!card || winner !== chosen) return;
  winner = { ...chosen, nick: card.nick };
  input("winner").value ||= card.nick ?? "";
  draw();
}

async function issue() {
  const [now, { round, serial, nick: shown }] = [scene(), winner];
  const label = now && heldCard(now, serial)?.label;
  if (!now || !label) throw invalid("Este dispositivo aún no tiene ese cartón. Repite cuando haya conexión.");
  // A box that was blank all along must not wipe the name that another device gave.
  const typed = input("winner").value;
  const body = { label, round, nick: typed || shown ? typed : null };
  const { id, nick } = await askServer(now.game.id, "POST", "/diplomas", body);
  if (winner.round !== round || winner.serial !== serial) return;
  winner = { round, serial, cardId: id, nick };
  draw();
}

function draw() {
  const { cardId, nick } = winner;
  setText(byId("issue"), cardId ? "Cambiar el nombre" : "Expedir");
  if (!cardId) return byId("diploma-issued").replaceChildren();
  const url = `${site.url}/v/${cardId}`;
  const holder = nick ? [" a ", el("b", {}, el("bdi", {}, nick))] : [];
  byId("diploma-issued").replaceChildren(
    el("p", {}, "Expedido", ...holder, ". Que lo escanee:"),
    qrImage(url, "QR del diploma"),
    el("p", {}, el("a", { href: url, target: "_blank" }, url)),
  );
}
