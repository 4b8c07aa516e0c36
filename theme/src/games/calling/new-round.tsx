// Ending a round and starting the next, with the same cards.

import { ask } from "../../shared/ask";
import { LIMITS } from "../../shared/limits";
import { toast } from "../../shared/toast";
import type { Game } from "../rules/game";
import { contest } from "../rules/podium";
import { areSameCalls } from "../rules/prizes";
import { listed, lower } from "../rules/wording";
import { desk, isHelper, onGameChange, tabLink } from "../state/desk";
import { record } from "../state/sync";
import { otherCaller, takeOver, whyCallsAreLocked } from "./caller";
import { AfterDelay, newRoundOpensAt } from "./stream-delay";

/** Another device may start a round, and an empty board is easy to miss. */
export const announceNewRounds = () =>
  onGameChange(({ round }, before) => {
    if (round > before.round) toast(`Empieza la ronda ${round}.`);
  });

export function NewRoundButton({ game, id }: { game: Game; id?: string }) {
  if (isHelper.value) return null;
  return (
    <AfterDelay time={newRoundOpensAt(game)} what="empezar otra ronda">
      <button class="button" id={id} type="button" onClick={newRound}>
        Nueva ronda
      </button>
    </AfterDelay>
  );
}

/** A sentence on the prizes that have a winner and haven't been handed over, or nothing. */
function unhanded(game: Game): string {
  const prizes = game.prizes.filter((prize) => {
    const { wins, award } = contest(game, game.round, prize);
    return wins.length && !award;
  });
  if (!prizes.length) return "";
  const names = listed(prizes.map(lower));
  return prizes.length > 1
    ? `Quedan sin entregar los premios de ${names}: podrás entregarlos después, en «Premios».`
    : `Queda sin entregar el premio de ${names}: podrás entregarlo después, en «Premios».`;
}

async function newRound() {
  const now = desk.value;
  if (!now) return;
  const { id, round, calls } = now.game;
  const locked = whyCallsAreLocked(now);
  if (locked) return toast(locked);
  if (round >= LIMITS.gameRounds)
    return toast(`Una partida admite ${LIMITS.gameRounds} rondas como mucho. Crea otra.`);
  const effect = `Todas las bolas vuelven al bombo y valen los mismos cartones. La ronda ${round} conserva sus bolas y sus premios.`;
  const sure = await ask({
    title: `¿Empezar la ronda ${round + 1}?`,
    body: [unhanded(now.game), otherCaller(now), effect].filter(Boolean).join(" "),
    choices: { yes: "Empezar ronda" },
    cancel: "Seguir con esta",
  });
  const later = desk.value;
  if (!sure || later?.game.id !== id) return;
  // Another device may have started the round, or called another ball, while this one was asking.
  if (later.game.round === round) {
    if (!areSameCalls(later.game.calls, calls))
      return toast("Ha salido otra bola mientras tanto: la ronda sigue.");
    takeOver(later);
    record(id, round, { kind: "round", from: calls });
  }
  if (later.tab !== "proyector") location.hash = tabLink(id, "cantar");
}
