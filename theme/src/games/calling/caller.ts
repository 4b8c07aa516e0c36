// One device calls at a time. Any other asks once before it does, which prevents most conflicts.

import { ask } from "../../shared/ask";
import * as clock from "../../shared/clock";
import { toast } from "../../shared/toast";
import { conflictIn } from "../rules/catch-up";
import { ago } from "../rules/wording";
import { trouble } from "../state/connection";
import { type Desk, desk } from "../state/desk";
import { deviceName } from "../state/device-name";
import { updateGame } from "../state/saved-games";

/** Why the calls can't change just now, or nothing. */
export function whyCallsAreLocked({ game, saved }: Desk): string {
  if (trouble(game.id)?.code === "not_found")
    return "Esta partida ya no existe: ha caducado o la han borrado.";
  return conflictIn(saved) ? "Otro dispositivo lleva otras bolas. Elige cuáles valen antes de seguir." : "";
}

/** A sentence about the other device that is calling. Empty if there is none, or if this one has taken over. */
export function otherCaller({ game: { caller }, saved }: Desk): string {
  if (!caller || caller.id === deviceName() || caller.heardAt === saved.relieved) return "";
  return `Está cantando otro dispositivo, del que se supo por última vez ${ago(caller.heardAt, clock.now())}.`;
}

export const takeOver = ({ game }: Desk) =>
  updateGame(game.id, (saved) => ({ ...saved, relieved: game.caller?.heardAt }));

/** Runs `action` at once on the device that calls, and on any other after asking. */
export async function asCaller(action: (now: Desk) => unknown) {
  const now = desk.value;
  if (!now) return;
  const locked = whyCallsAreLocked(now);
  if (locked) return toast(locked);
  if (!otherCaller(now)) return action(now);
  const sure = await ask({
    title: "¿Cantar desde aquí?",
    body: `${otherCaller(now)} Si sigue cantando sin conexión, aquí faltan bolas y las dos listas chocarán.`,
    choices: { yes: "Cantar desde aquí" },
    cancel: "Dejarlo",
  });
  const later = desk.value;
  if (!sure || later?.game.id !== now.game.id) return;
  takeOver(later);
  return action(later);
}
