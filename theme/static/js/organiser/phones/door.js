// Letting phones in, and keeping them out.

import { site } from "../../core/site.js";
import { doorOf, guestPath, phonesToAdmit } from "../../rules/phones.js";
import { counted } from "../../rules/text.js";
import { copy } from "../../ui/clipboard.js";
import { byId, drawIfChanged, setText } from "../../ui/dom.js";
import { onSubmit } from "../../ui/form.js";
import { qrImage } from "../../ui/qr.js";
import { toast } from "../../ui/toast.js";
import { codeWarning, invalid } from "../forms.js";
import { acting, askServer, scene, showing } from "../state/open-game.js";

/** @import {Scene} from "../state/open-game.js" */

/** What each state says, and its button. */
const DOORS = {
  off: [
    "Con papel o sin él: cada cual escanea un código, pone su nombre y juega.",
    "Dar cartones a los móviles",
  ],
  open: ["La puerta está abierta. El proyector enseña este mismo código.", "Cerrar la puerta"],
  full: ["Se han acabado los cartones para móvil.", "Admitir más móviles"],
  closed: ["La puerta está cerrada: quien ya tiene cartón sigue jugando.", "Abrir la puerta"],
};

export function startDoor() {
  onSubmit(byId("phones-door"), async () => {
    const now = scene();
    if (!now) return;
    const { game, ledger } = now;
    const phones = doorOf(game) === "open" ? 0 : phonesToAdmit(game, ledger.room);
    if (phones && phones === game.tickets) throw invalid(`Una partida admite ${phones} móviles como mucho.`);
    await askServer(game.id, "PATCH", "", { phones });
  });
  byId("phones-copy").addEventListener(
    "click",
    acting(async ({ game }) => (await copy(site.url + guestPath(game))) && toast("Enlace copiado.")),
  );
  showing(["imprimir", "cantar"], draw);
}

/** @param {Scene} now */
function draw({ game, tickets }) {
  const door = doorOf(game);
  const [news, action] = DOORS[door];
  const count = counted(tickets.size, "móvil", "móviles");
  setText(byId("phones-news"), news);
  setText(byId("phones-switch"), action);
  setText(byId("phones-count"), door === "off" ? "" : `${count} en la sala`);
  byId("phones-invitation").hidden = door === "off";
  setText(byId("phones-warning"), door === "off" ? "" : codeWarning());
  const link = site.url + guestPath(game);
  drawIfChanged(byId("phones-code"), link, () => [qrImage(link, "QR para jugar con el móvil")]);
  byId("phones-line").hidden = door === "off";
  const state = { off: "", open: "puerta abierta", full: "no caben más", closed: "puerta cerrada" }[door];
  setText(byId("phones-summary"), `${count}, ${state}`);
}
