// Naming a winner from the podium.

import { signal, useSignal } from "@preact/signals";
import { invalid } from "../../shared/api";
import { Dialog } from "../../shared/dialog";
import { ErrorText, useSubmit } from "../../shared/form";
import type { Game, Win } from "../rules/game";
import { isSameWin, type WinKey } from "../rules/podium";
import { nameFault, nameWinner } from "./winner-name";

const naming = signal<WinKey | null>(null);

export function askName(win: WinKey) {
  naming.value = win;
}

function close() {
  naming.value = null;
}

export function NameDialog({ game }: { game: Game }) {
  const asked = naming.value;
  if (!asked) return null;
  const win = game.wins.find((each) => isSameWin(each, asked));
  return (
    <Dialog id="naming" title={`Cartón ${asked.serial}`} onClose={close}>
      {win ? <NameForm game={game} win={win} /> : <p>Ese premio ya no consta.</p>}
    </Dialog>
  );
}

function NameForm({ game, win }: { game: Game; win: Win }) {
  const typed = useSignal(win.player ?? "");
  const saving = useSubmit(() => {
    const fault = nameFault(game, win, typed.value);
    if (fault) throw invalid(fault);
    nameWinner(game, win, typed.value);
    close();
  });
  return (
    <form id="naming-form" noValidate {...saving.form}>
      <label for="naming-player">Nombre de quien lo juega</label>
      <div class="inline-field">
        <input
          id="naming-player"
          autocomplete="off"
          autofocus
          aria-describedby="naming-hint"
          value={typed.value}
          onInput={({ currentTarget }) => {
            typed.value = currentTarget.value;
          }}
        />
        <button type="submit" class="button primary">
          Guardar
        </button>
      </div>
      <p class="hint" id="naming-hint">
        Sale en el proyector, en la página del público y en los resultados. En blanco, se borra.
      </p>
      <ErrorText id="naming-error" text={saving.error} />
    </form>
  );
}
