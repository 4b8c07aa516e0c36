// «Para un directo»: the overlay's link, the delay and late entry. It stays folded away for a game in a hall.

import { useSignal } from "@preact/signals";
import { invalid } from "../../shared/api";
import { ErrorText, useSubmit } from "../../shared/form";
import { LIMITS } from "../../shared/limits";
import { site } from "../../shared/site";
import { toast } from "../../shared/toast";
import { CopyLink } from "../access/copy-link";
import type { Game } from "../rules/game";
import { wholeNumber } from "../setup/numbers";
import { TextField } from "../setup/text-field";
import { askServer } from "../state/sync";

export function Stream({ game }: { game: Game }) {
  const overlay = `${site.url}/p/${game.id}/pantalla?fondo=transparente`;
  /** Only what was edited is sent, so another device's change to the rest stays. */
  const edits = useSignal<{ delay?: string; lateEntry?: boolean }>({});

  const saving = useSubmit(async () => {
    const sent = edits.value;
    const delay = sent.delay === undefined ? undefined : wholeNumber(sent.delay.trim() || "0");
    if (delay !== undefined && !(delay <= LIMITS.longestDelay))
      throw invalid(`El retraso va de 0 a ${LIMITS.longestDelay} segundos, sin decimales.`);
    await askServer(game.id, "PATCH", "", { ...sent, delay });
    if (edits.value === sent) edits.value = {};
    toast("Guardado.");
  });

  return (
    <details class="sheet" id="stream">
      <summary>Para un directo</summary>
      <p>
        Añade este rótulo a tu programa de emisión, como fuente de navegador. Tiene el fondo transparente y no
        lleva ninguna llave.
      </p>
      <p class="entry">
        <a id="overlay-link" href={overlay} target="_blank" rel="noopener">
          {overlay}
        </a>
        <CopyLink id="overlay-copy" link={overlay} />
      </p>
      <form noValidate {...saving.form}>
        <TextField
          id="delay"
          label="Retraso de la emisión, en segundos"
          inputMode="numeric"
          hint="Los móviles esperan ese tiempo para enseñar cada bola, y aquí se espera lo mismo antes de entregar un premio."
          value={edits.value.delay ?? String(game.delay)}
          onText={(delay) => (edits.value = { ...edits.value, delay })}
        />
        <label class="choice">
          <input
            type="checkbox"
            id="late-entry"
            checked={edits.value.lateEntry ?? game.lateEntry}
            onChange={({ currentTarget }) =>
              (edits.value = { ...edits.value, lateEntry: currentTarget.checked })
            }
          />
          Quien llega tarde juega la ronda empezada
        </label>
        <ErrorText id="stream-error" text={saving.error} />
        <button class="button primary" type="submit">
          Guardar
        </button>
      </form>
    </details>
  );
}
