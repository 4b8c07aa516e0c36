// The text fields of the groups' forms.

import type { Signal } from "@preact/signals";
import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { LIMITS } from "../shared/limits";

interface Props
  extends Pick<
    InputHTMLAttributes,
    "autocomplete" | "autofocus" | "placeholder" | "autocapitalize" | "spellcheck"
  > {
  id: string;
  label: string;
  text: Signal<string>;
  hintId?: string;
  hint?: ComponentChildren;
}

export function TextField({ id, label, text, hintId = `${id}-hint`, hint, ...attributes }: Props) {
  const hasHint = hint !== undefined;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        required
        aria-describedby={hasHint ? hintId : undefined}
        value={text.value}
        onInput={(event) => {
          text.value = event.currentTarget.value;
        }}
        {...attributes}
      />
      {hasHint && (
        <p class="hint" id={hintId} role="status">
          {hint}
        </p>
      )}
    </div>
  );
}

/** A group's password is meant to be passed around, so it shows as it is typed. */
export const PasswordField = (props: Props) => (
  <TextField autocomplete="off" autocapitalize="none" spellcheck={false} {...props} />
);

export const NEW_PASSWORD_HINT = `De ${LIMITS.shortestPassword} a ${LIMITS.longestPassword} caracteres. Apúntala: no se puede consultar, solo cambiar.`;
