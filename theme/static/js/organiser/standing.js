// How this device stands with the server and with the others, on the desk and on the projector.

import * as storage from "../core/storage.js";
import { conflictIn } from "../rules/catch-up.js";
import { callsIn } from "../rules/game.js";
import { isBehind } from "../rules/ledger.js";
import { counted } from "../rules/text.js";
import { button, byId, drawIfChanged, el, setText } from "../ui/dom.js";
import { isFresh, NO_ANSWER, trouble } from "./state/connection.js";
import * as gameStore from "./state/game-store.js";
import { showing } from "./state/open-game.js";

/** @import {Scene} from "./state/open-game.js" */

const NOTICES_SHOWN = 3;

/** @param {Promise<boolean>} keptOffline */
export function startStanding(keptOffline) {
  let survivesReload = false;
  keptOffline.then((kept) => {
    survivesReload = kept;
    gameStore.changed();
  });
  showing("always", (now) => {
    const problem = problemIn(now);
    byId("standing").dataset.mood = problem ? "wary" : "good";
    setText(byId("standing"), problem || allWell(now, survivesReload));
    setText(byId("unheard"), unheard(now));
    setText(byId("shown-trouble"), forTheHall(now));
    const {
      game,
      ledger: { notices },
    } = now;
    drawIfChanged(byId("notices"), [game.id, notices], () =>
      notices.length ? noticesView(game.id, notices.slice(0, NOTICES_SHOWN)) : [],
    );
  });
}

/** @param {Error} failure */
const silence = (failure) => (failure === NO_ANSWER ? "Sin respuesta." : "Sin conexión.");

/** @param {Scene} now */
function problemIn({ game, ledger, batches }) {
  const failure = trouble(game.id);
  if (failure && !failure.isTemporary) return `${failure.message} Lo que ves es la copia de aquí.`;
  if (conflictIn(ledger)) return "Las bolas de aquí no se envían hasta que elijas.";
  if (!storage.isDurable())
    return "Este navegador no puede guardar la partida: no cierres la página sin guardar su llave.";
  if (failure)
    return `${silence(failure)} ${isBehind(ledger) ? "Se enviará todo al volver." : "Puedes seguir."}`;
  if (batches.length < game.batches.length)
    return `Descargando cartones: lote ${batches.length + 1} de ${game.batches.length}…`;
  return isFresh(game.id) ? "" : "Poniéndose al día…";
}

/** @type {(now: Scene, survivesReload: boolean) => string} */
function allWell({ ledger }, survivesReload) {
  if (isBehind(ledger)) return "Enviando…";
  return survivesReload ? "Al día. Aguanta sin wifi." : "Al día. Aguanta sin wifi si no recargas.";
}

/**
 * What the lack of a connection means for checking cards.
 * @param {Scene} now
 */
function unheard({ game, ledger }) {
  if (!trouble(game.id)?.isTemporary) return "";
  if (!ledger.pending.some((step) => "from" in step)) {
    const isFollowing = game.caller && game.caller.id !== gameStore.deviceName();
    return isFollowing ? "Aquí pueden faltar bolas. Comprueba en el dispositivo que canta." : "";
  }
  const sent = game.round === ledger.known.round ? callsIn(ledger.known, game.round) : [];
  const count = game.calls.filter((number) => !sent.includes(number)).length;
  return `${count ? counted(count, "bola", "bolas") : "Hay cambios"} sin enviar: los demás dispositivos van atrasados. Comprueba aquí los cartones.`;
}

/** @param {Scene} now */
function forTheHall(now) {
  const failure = trouble(now.game.id);
  if (failure && !failure.isTemporary) return failure.message;
  if (conflictIn(now.ledger)) return "Otro dispositivo lleva otras bolas. Sal del proyector para elegir.";
  if (failure) return `${silence(failure)} ${unheard(now)}`.trim();
  return now.ledger.notices.length ? "Han cambiado los premios. El aviso está al salir del proyector." : "";
}

/**
 * @param {string} id
 * @param {Scene["ledger"]["notices"]} notices The oldest.
 */
function noticesView(id, notices) {
  const dismiss = () =>
    gameStore.update(id, (ledger) => ({ ...ledger, notices: ledger.notices.slice(notices.length) }));
  return [...notices.map(({ text }) => el("p", {}, text)), button("Entendido", dismiss)];
}
