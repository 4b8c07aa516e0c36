import type { Ref } from "preact";
import { ErrorText } from "../../shared/form";
import { rememberedNick } from "../state/actions";
import type { Card } from "../state/card";
import { draftNick, setNick } from "../state/personal-data";
import { nickOf } from "./heading";
import { isUnsaved, typedName } from "./naming";
import { TitleChoice } from "./title-choice";

const OVERRULED =
  "El nombre se cambió o se borró desde otro dispositivo, así que este no se ha publicado. Si lo quieres, pulsa «Guardar».";
const NO_LETTERS = "La imagen no puede dibujar algunas letras de tu nombre. En la verificación sale entero.";

interface Props {
  card: Card;
  field: Ref<HTMLInputElement>;
  error: string;
  lacksLetters: boolean;
  onSave(): void;
}

export function NameForm({ card, field, error, lacksLetters, onSave }: Props) {
  const offered = card.draftNick === null && !nickOf(card) ? rememberedNick() : "";
  return (
    <form
      id="nick-form"
      onSubmit={(event) => {
        event.preventDefault();
        onSave();
      }}
    >
      <label for="nick" class="unseen">
        Tu nombre en el diploma
      </label>
      <div class="inline-field">
        <input
          ref={field}
          id="nick"
          autocomplete="nickname"
          enterkeyhint="done"
          placeholder="Tu nombre (opcional)"
          aria-describedby="nick-hint nick-error"
          aria-invalid={error !== ""}
          value={typedName(card)}
          onInput={(event) => draftNick(card.id, event.currentTarget.value)}
        />
        {isUnsaved(card) && (
          <button type="submit" class="button" id="nick-save">
            Guardar
          </button>
        )}
        {offered && (
          <button
            type="button"
            class="link"
            id="nick-offer"
            onClick={() => {
              setNick(card.id, offered);
              onSave();
            }}
          >
            Firmar como «{offered}»
          </button>
        )}
      </div>
      <ErrorText id="nick-error" text={error} />
      <div class="under-name">
        <p class="hint" id="nick-hint">
          Lo verá quien tenga el enlace.
        </p>
        <TitleChoice card={card} />
      </div>
      <p class="notice" id="nick-draft" role="status">
        {card.nickOverruled && !error && OVERRULED}
      </p>
      <p class="notice" id="nick-undrawn" role="status">
        {lacksLetters && NO_LETTERS}
      </p>
    </form>
  );
}
