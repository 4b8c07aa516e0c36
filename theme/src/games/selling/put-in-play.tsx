// The two places where a card that wasn't noted can be put in play after all.

import { check, typedLabel } from "../checking/check";
import type { RefusedWin } from "../rules/refused-wins";
import { listed, lower } from "../rules/wording";
import type { Desk } from "../state/desk";
import { updateGame } from "../state/saved-games";
import { record } from "../state/sync";
import { putInPlay } from "./hand-out";

/** Under a verdict. The card is then checked again, by its code if that is still what the field holds. */
export function PutInPlay({ serial }: { serial: number }) {
  function putAndCheck() {
    putInPlay([[serial, serial]]);
    if (Number.parseInt(typedLabel.value, 10) !== serial) typedLabel.value = String(serial);
    check();
  }
  return (
    <p class="actions">
      <button type="button" class="button" id="put-in-play" onClick={putAndCheck}>
        Fue un olvido: poner en juego el {serial}
      </button>
    </p>
  );
}

/** The oldest win that the server refused, with its two ways out. */
export function RefusedWins({ game, saved }: Desk) {
  const refused = saved.refusedWins?.[0];
  if (!refused) return null;
  const { round, serial, steps } = refused;
  const prizes = steps.flatMap((step) => (step.kind === "check" ? lower(step.prize) : []));
  const wasHanded = steps.some((step) => step.kind === "award");
  return (
    <div class="notice" id="refused-win" role="alert">
      <p>
        El cartón {serial} se dio aquí por bueno para {listed(prizes)}
        {wasHanded && ", con premio entregado"}, pero otro dispositivo lo había dejado fuera de la ronda{" "}
        {round}. De momento no consta.
      </p>
      <div class="actions">
        <button type="button" class="button" onClick={() => restore(game.id, refused)}>
          Ponerlo en juego: vale
        </button>
        <button type="button" class="button" onClick={() => forget(game.id, refused)}>
          No jugaba: no vale
        </button>
      </div>
    </div>
  );
}

function forget(gameId: string, { round, serial }: RefusedWin) {
  updateGame(gameId, (saved) => ({
    ...saved,
    refusedWins: saved.refusedWins?.filter((each) => each.round !== round || each.serial !== serial),
  }));
}

function restore(gameId: string, refused: RefusedWin) {
  putInPlay([[refused.serial, refused.serial]], refused.round);
  for (const { id: _id, at: _at, sentOn: _sentOn, round, ...action } of refused.steps)
    record(gameId, round, action);
  forget(gameId, refused);
}
