// A paper winner's diploma. She scans its private link, with which she can rename it or erase her name.

import { explain, isRefusal, request } from "../../core/api.js";
import { site } from "../../core/site.js";
import { openDialog } from "../../ui/dialog.js";
import { button, byId, el, setText } from "../../ui/dom.js";
import { onSubmit } from "../../ui/form.js";
import { qrImage } from "../../ui/qr.js";
import { input, invalid } from "../forms.js";
import * as gameStore from "../state/game-store.js";
import { askServer, scene } from "../state/open-game.js";

/** @typedef {{id: string, secret: string, nick: string | null}} Diploma */
/** @typedef {{round: number, serial: number, diploma?: Diploma}} Winner */

const dialog = () => byId("diploma", HTMLDialogElement);
/** @type {Winner | null} Whose dialog is open. A reply for anyone else is dropped. */
let winner = null;

export function startDiploma() {
  dialog().addEventListener("close", () => {
    if (!dialog().open) winner = null;
    draw();
  });
  onSubmit(byId("diploma-form"), async () => {
    // Only an edit is sent: she may have changed the name on her own phone.
    const typed = input("winner").value;
    if (winner) await issue(winner, typed === (winner.diploma?.nick ?? "") ? null : typed);
  });
}

/**
 * @param {number} round
 * @param {number} serial
 * @param {string} [style]
 */
export function diplomaButton(round, serial, style) {
  const element = button("Diploma", () => open({ round, serial }), style);
  element.setAttribute("aria-label", `Diploma del cartón ${serial}`);
  return element;
}

/** @param {Winner} chosen */
async function open(chosen) {
  winner = chosen;
  setText(byId("diploma-title"), `Diploma del cartón ${chosen.serial}`);
  /** @param {{round: number, serial: number}} each */
  const isHers = (each) => each.round === chosen.round && each.serial === chosen.serial;
  const game = scene()?.game;
  const issued = game?.diplomas.find(isHers);
  input("winner").value = issued ? "" : (game?.wins.find(isHers)?.player ?? "");
  draw();
  openDialog(dialog());
  if (!issued) return;
  try {
    await request("GET", `/api/cards/${issued.cardId}`); // One that has been erased isn't issued again unasked.
    await issue(chosen, null);
  } catch (error) {
    if (winner === chosen && !isRefusal(error, "not_found")) setText(byId("diploma-error"), explain(error));
  }
}

/**
 * @param {Winner} chosen
 * @param {string | null} nick Null leaves it as it is.
 */
async function issue(chosen, nick) {
  const now = scene();
  const label = now && gameStore.card(now.game, chosen.serial)?.label;
  if (!now || !label) throw invalid("Este dispositivo aún no tiene ese cartón. Repite cuando haya conexión.");
  const typed = input("winner").value;
  chosen.diploma = await askServer(now.game.id, "POST", "/diplomas", { label, round: chosen.round, nick });
  if (winner !== chosen) return;
  if (input("winner").value === typed && (nick !== null || !typed))
    input("winner").value = chosen.diploma?.nick ?? "";
  draw();
}

function draw() {
  const diploma = winner?.diploma;
  document.body.classList.remove("printing-diploma");
  setText(byId("issue"), diploma ? "Cambiar el nombre" : "Expedir");
  if (!diploma) return byId("diploma-issued").replaceChildren();
  const { id, secret, nick } = diploma;
  const holder = nick ? [" a ", el("b", {}, el("bdi", {}, nick))] : [];
  byId("diploma-issued").replaceChildren(
    el("p", {}, "Expedido", ...holder, ". Que lo escanee quien ha ganado, y nadie más:"),
    qrImage(`${site.url}/#card=${id}&k=${secret}`, "QR del diploma"),
    el(
      "p",
      { class: "hint" },
      "Es su enlace privado: con él guarda el diploma, y puede cambiar o borrar su nombre.",
    ),
    el(
      "div",
      { class: "actions" },
      button("Imprimir el diploma", () => printDiploma(id)),
      el("a", { class: "button", href: `/v/${id}`, target: "_blank" }, "Ver su página pública"),
    ),
  );
}

/**
 * Only the picture goes on paper, and its QR code is the public one.
 * @param {string} id
 */
async function printDiploma(id) {
  const picture = el("img", { src: `/v/${id}/diploma.png?at=${Date.now()}`, alt: "" });
  try {
    await picture.decode();
  } catch {
    return setText(byId("diploma-error"), "El diploma no ha llegado. Repite cuando haya conexión.");
  }
  if (winner?.diploma?.id !== id) return;
  byId("printed-diploma").replaceChildren(picture);
  document.body.classList.add("printing-diploma");
  print();
}
