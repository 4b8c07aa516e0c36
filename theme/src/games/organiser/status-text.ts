// What the desk and the projector say about the connection, and about what is still unsent.

import type { ApiError } from "../../shared/api";
import * as storage from "../../shared/storage";
import { counted } from "../../shared/text";
import { conflictIn } from "../rules/catch-up";
import { isBehind } from "../rules/pending-steps";
import { isFresh, NO_ANSWER, trouble } from "../state/connection";
import type { Desk } from "../state/desk";
import { deviceName } from "../state/device-name";

const silence = (failure: ApiError) => (failure === NO_ANSWER ? "Sin respuesta." : "Sin conexión.");

/** This device's key was accepted once, so if it is refused it has been replaced. */
const refusal = ({ code, message }: ApiError) =>
  code === "forbidden" ? "Han cambiado las llaves de la partida: hace falta abrir el enlace nuevo." : message;

/** What keeps this device from being up to date, or nothing. */
export function problemIn({ game, saved, batches }: Desk): string {
  const failure = trouble(game.id);
  if (failure && !failure.isTemporary) return `${refusal(failure)} Lo que ves es la copia de aquí.`;
  if (conflictIn(saved)) return "Las bolas de aquí no se envían hasta que elijas.";
  if (!storage.isDurable())
    return "Este navegador no puede guardar la partida: no cierres la página sin guardar su llave.";
  if (failure)
    return `${silence(failure)} ${isBehind(saved) ? "Se enviará todo al volver." : "Puedes seguir."}`;
  if (batches.length < game.batches.length)
    return `Descargando cartones: lote ${batches.length + 1} de ${game.batches.length}…`;
  return isFresh(game.id) ? "" : "Poniéndose al día…";
}

export function allWell({ saved }: Desk, survivesReload: boolean): string {
  if (isBehind(saved)) return "Enviando…";
  return survivesReload ? "Al día. Aguanta sin wifi." : "Al día. Aguanta sin wifi si no recargas.";
}

/** For a device that the server has turned away. It still gives verdicts, by balls that fall ever further behind. */
export function shutOutWarning({ game }: Desk): string {
  const failure = trouble(game.id);
  if (!failure || failure.isTemporary) return "";
  return `${refusal(failure)} Aquí pueden faltar bolas, y lo que anotes o compruebes no se envía.`;
}

/** Warns that this device and the others have different balls, so that cards are checked on the right one. */
export function unsentWarning(desk: Desk): string {
  const { game, saved } = desk;
  if (conflictIn(saved)) return `${unsent(desk)} hasta que elijas.`;
  if (!trouble(game.id)?.isTemporary) return shutOutWarning(desk);
  if (saved.pending.some((step) => "from" in step))
    return `${unsent(desk)}: los demás dispositivos van atrasados. Comprueba aquí los cartones.`;
  const isFollowing = game.caller && game.caller.id !== deviceName();
  return isFollowing ? "Aquí pueden faltar bolas. Comprueba en el dispositivo que canta." : "";
}

function unsent({ game, saved: { known } }: Desk): string {
  const sent = game.round === known.round ? known.calls : (known.pastRounds[game.round - 1] ?? []);
  const count = game.calls.filter((number) => !sent.includes(number)).length;
  return `${count ? counted(count, "bola", "bolas") : "Hay cambios"} sin enviar`;
}

export function projectorWarning(desk: Desk): string {
  const failure = trouble(desk.game.id);
  if (failure && !failure.isTemporary) return refusal(failure);
  if (conflictIn(desk.saved)) return "Otro dispositivo lleva otras bolas. Sal del proyector para elegir.";
  if (failure) return `${silence(failure)} ${unsentWarning(desk)}`.trim();
  return desk.saved.notices.length ? "Han cambiado los premios. El aviso está al salir del proyector." : "";
}
