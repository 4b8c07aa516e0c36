// One device calls at a time. Any other asks once before it does, which prevents most conflicts.

import * as clock from "../../core/clock.js";
import { conflictIn } from "../../rules/catch-up.js";
import { ago } from "../../rules/wording.js";
import { ask } from "../../ui/ask.js";
import { toast } from "../../ui/toast.js";
import { trouble } from "../state/connection.js";
import * as gameStore from "../state/game-store.js";
import { scene } from "../state/open-game.js";

/** @import {Scene} from "../state/open-game.js" */

/**
 * Why the calls can't change just now; empty if they can.
 * @param {Scene} now
 */
export function hindrance({ game, ledger }) {
  if (trouble(game.id)?.code === "not_found")
    return "Esta partida ya no existe: ha caducado o la han borrado.";
  return conflictIn(ledger) ? "Otro dispositivo lleva otras bolas. Elige cuáles valen antes de seguir." : "";
}

/**
 * A sentence on the other device that is calling; empty if there is none, or if this one has taken over.
 * @param {Scene} now
 */
export function otherCaller({ game: { caller }, ledger }) {
  if (!caller || caller.id === gameStore.deviceName() || caller.heardAt === ledger.relieved) return "";
  return `Está cantando otro dispositivo, del que se supo por última vez ${ago(caller.heardAt, clock.now())}.`;
}

/** @param {Scene} now */
export const takeOver = ({ game }) =>
  gameStore.update(game.id, (ledger) => ({ ...ledger, relieved: game.caller?.heardAt }));

/**
 * Runs `action` at once on the device that calls, and on any other after asking.
 * @param {(now: Scene) => unknown} action
 */
export async function asCaller(action) {
  const now = scene();
  if (!now) return;
  if (hindrance(now)) return toast(hindrance(now));
  if (!otherCaller(now)) return action(now);
  const sure = await ask({
    title: "¿Cantar desde aquí?",
    body: `${otherCaller(now)} Si sigue cantando sin conexión, aquí faltan bolas y las dos listas chocarán.`,
    choices: { yes: "Cantar desde aquí" },
    cancel: "Dejarlo",
  });
  const later = scene();
  if (!sure || later?.game.id !== now.game.id) return;
  takeOver(later);
  return action(later);
}
