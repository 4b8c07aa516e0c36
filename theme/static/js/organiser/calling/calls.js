// Drawing, picking and taking back calls.

import { sample } from "../../rules/card.js";
import { squaresOf } from "../../rules/game.js";
import { applied } from "../../rules/ledger.js";
import { lostWins } from "../../rules/losses.js";
import { winsNamed } from "../../rules/wording.js";
import { ask } from "../../ui/ask.js";
import { toast } from "../../ui/toast.js";
import * as gameStore from "../state/game-store.js";
import { record, scene } from "../state/open-game.js";
import { asCaller } from "./caller.js";

/** @import {Game} from "../../rules/game.js" */
/** @import {Action} from "../../rules/ledger.js" */

export const drawOne = () => asCaller(({ game }) => drawIn(game));

export const undoLast = () => asCaller(({ game }) => takeBack(game, game.calls.at(-1)));

/**
 * Calls a square or takes it back, according to how it looked when it was tapped.
 * @param {number} number
 * @param {boolean} wasCalled
 */
export const toggle = (number, wasCalled) =>
  asCaller(({ game }) => {
    if (game.calls.includes(number) !== wasCalled) return;
    return wasCalled ? takeBack(game, number) : setCalls(game, [...game.calls, number]);
  });

/** @param {Game} game */
export function drawIn(game) {
  const left = game.situations.filter(({ number }) => !game.calls.includes(number));
  if (left.length) setCalls(game, [...game.calls, sample(left, 1, Math.random)[0].number]);
  else toast("No quedan bolas. Si nadie ha cantado, que revisen sus cartones.");
}

/** @type {(game: Game, to: number[]) => Action} */
const change = (game, to) => ({ kind: "calls", from: game.calls, to, caller: gameStore.deviceName() });

/** @type {(game: Game, to: number[]) => void} */
const setCalls = (game, to) => record(game.id, game.round, change(game, to));

/**
 * Asks first, unless it is the last call and no win needs it. It asks again if more is at stake by then.
 * @param {Game} game
 * @param {number | undefined} number
 * @param {string} [agreedTo] What its user has been told will happen.
 * @returns {Promise<void>}
 */
async function takeBack(game, number, agreedTo) {
  if (!number || !game.calls.includes(number)) return;
  const { id, round, calls } = game;
  const { face } = squaresOf(game)(number);
  const diploma = game.diplomas.find((each) => each.round === round && each.call > calls.indexOf(number));
  if (diploma)
    return toast(
      `El diploma del cartón ${diploma.serial} dice que cantó en la ${diploma.call}.ª bola. Hasta ahí ya no se puede deshacer ninguna.`,
    );
  const left = calls.filter((each) => each !== number);
  const lost = lostWins(game, applied(game, { ...change(game, left), round, id: "", at: "" }));
  const isHanded = game.awards.some((award) =>
    lost.some(
      (win) => win.round === award.round && win.prize === award.prize && award.serials.includes(win.serial),
    ),
  );
  const handed = isHanded ? " Ese premio ya está entregado, y dejará de constar." : "";
  const body = lost.length
    ? `Sin esa bola se retira: ${winsNamed(lost, round)}.${handed}`
    : "Vuelve al bombo, y las bolas que salieron después suben un puesto. No se retira ningún premio.";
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
  const later = scene()?.game;
  if (sure && later?.id === id && later.round === round) return takeBack(later, number, body);
}
