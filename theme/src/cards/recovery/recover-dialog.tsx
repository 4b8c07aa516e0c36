// «¿Ya tenías cartón?»: by a pasted link, which is how an installed app gets a card, or by email.

import { useRef } from "preact/hooks";
import { invalid } from "../../shared/api";
import { Dialog } from "../../shared/dialog";
import { ErrorText, useSubmit } from "../../shared/form";
import { closeDialog } from "../open-dialog";
import { queueLink } from "../state/links";
import { RecoveryMailForm } from "./recovery-mail-form";

export function RecoverDialog() {
  return (
    <Dialog id="recover-dialog" title="¿Ya tenías cartón?" focusTitle onClose={closeDialog}>
      <ByLink />
      <RecoveryMailForm label="O escribe el correo con el que lo guardaste" />
    </Dialog>
  );
}

function ByLink() {
  const field = useRef<HTMLInputElement>(null);
  const { form, error } = useSubmit(() => {
    const pasted = field.current?.value ?? "";
    // A mail app opens its links in the browser, so the recovery link has to be pasted here too.
    const [mailed] = /\/recuperar\?t=[\w-]+/.exec(pasted) ?? [];
    if (mailed) return location.assign(mailed);
    if (!queueLink(pasted))
      throw invalid("Ese no es un enlace privado entero. Tiene que llevar «#card=» y «&k=».");
    closeDialog();
    // Closing gives the focus back to a button far below the card, so scroll after that.
    setTimeout(() => scrollTo(0, 0));
  });
  return (
    <form id="paste-form" {...form}>
      <label for="pasted-link">Pega el enlace privado</label>
      <div class="inline-field">
        <input
          ref={field}
          id="pasted-link"
          inputmode="url"
          autocomplete="off"
          autocapitalize="none"
          spellcheck={false}
          required
        />
        <button type="submit" class="button">
          Abrir
        </button>
      </div>
      <ErrorText text={error} />
      <p class="hint">
        Lo tienes en «Guardar mi cartón», en el navegador donde jugabas. También vale el del correo.
      </p>
    </form>
  );
}
