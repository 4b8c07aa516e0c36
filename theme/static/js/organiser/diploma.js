// A paper winner's diploma, handed over as a QR code.

import { site } from "../core/site.js";
import { button, byId, el, setText } from "../ui/dom.js";
import { onSubmit } from "../ui/form.js";
import { qrImage } from "../ui/qr.js";
import * as drawer from "./drawer.js";
import { input, invalid } from "./forms.js";
import { askServer, scene } from "./open-game.js";

const dialog = byId("diploma", HTMLDialogElement);
let winner = { round: 0, serial: 0 };

const issued = () => scene()?.ledger.diplomas?.[`${winner.round}:${winner.serial}`];

export function startDiploma() {
  byId("close-diploma").addEventListener("click", () => dialog.close());
  onSubmit(byId("diploma-form"), issue);
}

/**
 * @param {number} round
 * @param {number} serial
 */
export function diplomaButton(round, serial) {
  const element = button("Diploma", () => {
    winner = { round, serial };
    setText(byId("diploma-title"), `Diploma del cartón ${serial}`);
    setText(byId("diploma-error"), "");
    input("winner").value = issued()?.nick ?? "";
    draw();
    dialog.showModal();
  });
  element.setAttribute("aria-label", `Diploma del cartón ${serial}`);
  return element;
}

async function issue() {
  const [now, { round, serial }] = [scene(), winner];
  const label = now?.batches.map(({ cards }) => cards.get(serial)).find(Boolean)?.label;
  if (!now || !label) throw invalid("Este dispositivo aún no tiene ese cartón. Repite cuando haya conexión.");
  // A box that was blank all along must not wipe the name that another device gave.
  const typed = input("winner").value;
  const body = { label, round, nick: typed || issued() ? typed : null };
  const { id, nick } = await askServer(now.game.id, "POST", "/diplomas", body);
  drawer.update(now.game.id, (ledger) => ({
    ...ledger,
    diplomas: { ...ledger.diplomas, [`${round}:${serial}`]: { id, nick } },
  }));
  draw();
}

function draw() {
  const diploma = issued();
  setText(byId("issue"), diploma ? "Cambiar el nombre" : "Expedir");
  if (!diploma) return byId("diploma-issued").replaceChildren();
  const url = `${site.url}/v/${diploma.id}`;
  byId("diploma-issued").replaceChildren(
    el(
      "p",
      {},
      "Expedido a ",
      el("b", {}, el("bdi", {}, diploma.nick ?? "una persona anónima")),
      ". Que lo escanee:",
    ),
    qrImage(url, "QR del diploma"),
    el("p", {}, el("a", { href: url, target: "_blank" }, url)),
  );
}
