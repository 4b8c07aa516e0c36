// The name under which a card's wins are shown.

import { LIMITS } from "../../shared/limits";
import { clean, length } from "../../shared/text";
import type { Game, Win } from "../rules/game";
import { isUnvetted } from "../rules/phones";
import { heldCard, heldTickets } from "../state/held-cards";
import { record } from "../state/sync";

export const NOT_HELD = "Este dispositivo aún no tiene ese cartón. Repite cuando haya conexión.";

/** Why the name can't be saved, or nothing. */
export function nameFault(game: Game, { serial, player }: Win, typed: string): string {
  const name = clean(typed);
  if (length(name) > LIMITS.nameLength)
    return `El nombre admite ${LIMITS.nameLength} caracteres como mucho y tiene ${length(name)}.`;
  return name === (player ?? "") || heldCard(game, serial) ? "" : NOT_HELD;
}

/** A blank name erases the one that it had. Saving a guest's name as it is lets it through. */
export function nameWinner(game: Game, { round, serial, player: before }: Win, typed: string) {
  const player = clean(typed);
  if (player === (before ?? "")) vetNames(game, round, [serial]);
  else recordName(game, round, serial, player);
}

/** Lets the names that these guests typed reach the room. */
export function vetNames(game: Game, round: number, serials: number[]) {
  for (const serial of serials) if (isUnvetted(game, round, serial)) recordName(game, round, serial);
}

function recordName(game: Game, round: number, serial: number, player?: string) {
  const [label, isTicket] = [heldCard(game, serial)?.label, heldTickets(game).has(serial)];
  if (label) record(game.id, round, { kind: "name", label, player, isTicket });
}
