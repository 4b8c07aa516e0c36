// Ending a round and starting the next, with the same cards.

import { MAX_ROUNDS } from "../../rules/game.js";
import { ask } from "../../ui/ask.js";
import { toast } from "../../ui/toast.js";
import { record, scene, showing } from "../state/open-game.js";
import { hindrance, otherCaller, takeOver } from "./caller.js";

/** Another device may start one, and an empty board is easy to miss. */
export function startRoundNews() {
  let seen = { id: "", round: 0 };
  showing("always", ({ game: { id, round } }) => {
    if (id === seen.id && round > seen.round) toast(`Empieza la ronda ${round}.`);
    seen = { id, round };
  });
}

export async function newRound() {
  const now = scene();
  if (!now) return;
  const { id, round, calls } = now.game;
  if (hindrance(now)) return toast(hindrance(now));
  if (round >= MAX_ROUNDS) return toast(`Una partida admite ${MAX_ROUNDS} rondas como mucho. Crea otra.`);
  const effect = `Todas las bolas vuelven al bombo y valen los mismos cartones. La ronda ${round} conserva sus bolas y sus premios.`;
  const sure = await ask({
    title: `¿Empezar la ronda ${round + 1}?`,
    body: `${otherCaller(now)} ${effect}`.trim(),
    choices: { yes: "Empezar ronda" },
    cancel: "Seguir con esta",
  });
  const later = scene();
  if (!sure || later?.game.id !== id) return;
  // Another device may have started it, or called on, while this one was asking.
  if (later.game.round === round) {
    if (later.game.calls.join() !== calls.join())
      return toast("Ha salido otra bola mientras tanto: la ronda sigue.");
    takeOver(later);
    record(id, round, { kind: "round", from: calls });
  }
  if (later.tab !== "proyector") location.hash = `game=${id}&tab=cantar`;
}
