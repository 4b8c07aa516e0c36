// «Crear un grupo»

import { type Signal, signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { Dialog } from "../../shared/dialog";
import { ErrorText, useSubmit } from "../../shared/form";
import { cardHint } from "../card-choice";
import { NEW_PASSWORD_HINT, PasswordField, TextField } from "../fields";
import { foundGroup, lastAlias, racingIn } from "../join";

const emptyDraft = () => ({
  name: signal(""),
  alias: signal(lastAlias()),
  password: signal(""),
  isOpen: signal(true),
  isPrivate: signal(true),
});

/** It outlives the dialog, so that closing it by mistake loses nothing. */
let draft: ReturnType<typeof emptyDraft> | undefined;

export function FoundingDialog({ onClose }: { onClose(): void }) {
  draft ??= emptyDraft();
  const { name, alias, password, isOpen, isPrivate } = draft;
  const [formerGroup] = useState(racingIn);
  const founding = useSubmit(async () => {
    const form = {
      name: name.value,
      alias: alias.value,
      joinPolicy: isOpen.value ? "open" : "password",
      password: isOpen.value ? undefined : password.value,
      publicBoard: !isPrivate.value,
    } as const;
    const address = await foundGroup(form, formerGroup?.id);
    if (!address) return;
    draft = undefined;
    onClose();
    location.assign(address);
  });
  return (
    <Dialog id="group-dialog" title="Crear un grupo" onClose={onClose}>
      <form id="group-form" {...founding.form}>
        <TextField
          id="group-name"
          label="Nombre del grupo"
          text={name}
          autocomplete="off"
          placeholder="Uno que no tenga nadie"
          autofocus
        />
        <TextField id="group-alias" label="Tu alias en el marcador" text={alias} autocomplete="nickname" />
        <Either
          legend="Quién puede entrar"
          isFirst={isOpen}
          labels={["Cualquiera con el enlace", "Solo con contraseña"]}
        />
        {!isOpen.value && (
          <PasswordField
            id="group-password"
            label="Contraseña del grupo"
            text={password}
            hint={NEW_PASSWORD_HINT}
          />
        )}
        <Either
          legend="Quién ve el marcador"
          isFirst={isPrivate}
          labels={["Solo los miembros", "Es público"]}
        />
        <p class="hint" id="group-card-hint">
          {formerGroup
            ? `Tu cartón sigue en «${formerGroup.name}», guardado en «Tus otros cartones»: aquí empezarás con uno nuevo.`
            : cardHint()}
        </p>
        <ErrorText text={founding.error} />
        <div class="actions">
          <button type="submit" class="button primary">
            Crear grupo
          </button>
        </div>
      </form>
    </Dialog>
  );
}

interface EitherProps {
  legend: string;
  labels: [string, string];
  isFirst: Signal<boolean>;
}

const Either = ({ legend, labels, isFirst }: EitherProps) => (
  <fieldset>
    <legend>{legend}</legend>
    {labels.map((label, index) => (
      <label key={label} class="choice">
        <input
          type="radio"
          name={legend}
          checked={isFirst.value === (index === 0)}
          onChange={() => {
            isFirst.value = index === 0;
          }}
        />{" "}
        {label}
      </label>
    ))}
  </fieldset>
);
