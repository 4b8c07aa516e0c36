import type { Ref } from "preact";
import "./text-field.css";

interface Props {
  id: string;
  label: string;
  value: string;
  onText: (text: string) => void;
  placeholder?: string;
  hint?: string;
  inputMode?: "numeric";
  inputRef?: Ref<HTMLInputElement>;
}

/** A labelled line of text, with a hint under it. */
export function TextField({ id, label, hint, onText, inputRef, ...input }: Props) {
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        {...input}
        ref={inputRef}
        id={id}
        autocomplete="off"
        aria-describedby={hint && `${id}-hint`}
        onInput={(event) => onText(event.currentTarget.value)}
      />
      {hint && (
        <span class="hint" id={`${id}-hint`}>
          {hint}
        </span>
      )}
    </div>
  );
}
