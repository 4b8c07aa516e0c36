// Drawing, picking and undoing calls.

import { ask } from "../../shared/ask";
import { sample } from "../../shared/sample";
import { toast } from "../../shared/toast";
import { type Claim, type Game, squaresOf } from "../rules/game";
import { lostWins } from "../rules/losses";
import { type Action, applied } from "../rules/pending-steps";
import { contest } from "../rules/podium";
import { winsNamed } from "../rules/wording";
import { desk } from "../state/desk";
import { deviceName } from "../state/device-name";
import { record } from "../state/sync";
import { asCaller } from "./caller";

export const drawOne = () => asCaller(({ game }) => drawIn(game));

export const undoLast = () => asCaller(({ game }) => undo(game, game.calls.at(-1)));

/** Calls a square or undoes it, according to how it looked when it was tapped. */
export const toggle = (number: number, wasCalled: boolean) =>
  asCaller(({ game }) => {
    if (game.calls.includes(number) !== wasCalled) return;
    return wasCalled ? undo(game, number) : setCalls(game, [...game.calls, number]);
  });

export function drawIn(game: Game) {
  const left = game.situations.filter(({ number }) => !game.calls.includes(number));
  if (left.length) setCalls(game, [...game.calls, sample(left, 1, Math.random)[0].number]);
  else toast("No quedan bolas. Si nadie ha cantado, que revisen sus cartones.");
}

const changeOfCalls = (game: Game, to: number[]): Action => ({
  kind: "calls",
  from: game.calls,
  to,
  caller: deviceName(),
});

const setCalls = (game: Game, to: number[]) => record(game.id, game.round, changeOfCalls(game, to));

/**
 * Asks first, unless it is the last call and no win needs it.
 * `agreedTo` is the warning that the organiser accepted: if the stakes have changed since, it asks again.
 */
async function undo(game: Game, number: number | undefined, agreedTo?: string): Promise<void> {
  if (!number || !game.calls.includes(number)) return;
  const { id, round, calls } = game;
  const { face } = squaresOf(game)(number);
  const diploma = game.diplomas.find((each) => each.round === round && each.call > calls.indexOf(number));
  if (diploma)
    return toast(
      `El diploma del cartón ${diploma.serial} dice que cantó en la ${diploma.call}.ª bola. Hasta ahí ya no se puede deshacer ninguna.`,
    );
  const left = calls.filter((each) => each !== number);
  const lost = lostWins(game, applied(game, { ...changeOfCalls(game, left), round, id: "", at: "" }));
  const body = undoWarning(game, lost);
  if (body === agreedTo || (!lost.length && number === calls.at(-1))) {
    setCalls(game, left);
    return toast(`El ${face} vuelve al bombo.`);
  }
  const sure = await ask({
    title: `¿Deshacer el ${face}?`,
    body,
    choices: { yes: "Deshacer" },
    cancel: "Dejarlo",
  });
  const later = desk.value?.game;
  if (sure && later?.id === id && later.round === round) return undo(later, number, body);
}

function undoWarning(game: Game, lost: Claim[]): string {
  if (!lost.length)
    return "Vuelve al bombo, y las bolas que salieron después suben un puesto. No se retira ningún premio.";
  const isHanded = lost.some(({ round, prize, serial }) =>
    contest(game, round, prize).award?.serials.includes(serial),
  );
  const handed = isHanded ? " Ese premio ya está entregado, y dejará de constar." : "";
  return `Sin esa bola se retira: ${winsNamed(lost, game.round)}.${handed}`;
}
