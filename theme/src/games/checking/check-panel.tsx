// The form that checks a shout, with its verdict and the step that follows.

import { useSignalEffect } from "@preact/signals";
import type { TargetedSubmitEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { NAMES } from "../../shared/prizes";
import { pauseForCheck } from "../calling/timer";
import type { Game } from "../rules/game";
import { PutInPlay } from "../selling/put-in-play";
import { type Desk, isHelper, tabLink } from "../state/desk";
import { check, checkedWin, choosePrize, isOffered, outcome, shoutedPrize, typedLabel } from "./check";
import { NextStep } from "./next-step";
import { OutcomeView } from "./verdict";
import "./check-panel.css";

export function CheckPanel({ game }: Desk) {
  const [shown, win] = [outcome.value, checkedWin(game)];
  const place = useRef<HTMLDivElement>(null);
  const scrolledTo = useRef(shown);
  useLayoutEffect(() => {
    if (shown && shown !== scrolledTo.current && shown.kind !== "waiting")
      place.current?.scrollIntoView({ block: "nearest" });
    scrolledTo.current = shown;
  });
  return (
    <section class="sheet" aria-label="Comprobar">
      <LabelForm game={game} />
      <div id="outcome" ref={place}>
        <div class="verdict" id="verdict" role="status">
          {shown && <OutcomeView outcome={shown} game={game} />}
        </div>
        {shown?.kind === "refused" && shown.error === "not_handed_out" && <PutInPlay serial={shown.serial} />}
        {win && <NextStep game={game} checked={win} />}
      </div>
      <p class="hint" id="label-hint">
        {isHelper.value ? (
          "También puedes apuntar a su QR con la cámara de este móvil."
        ) : (
          <>
            También puedes apuntar a su QR con la cámara de un móvil que haya abierto{" "}
            <a href={tabLink(game.id, "ayudantes")}>el enlace para ayudantes</a>.
          </>
        )}
      </p>
    </section>
  );
}

function LabelForm({ game }: { game: Game }) {
  const field = useLabelField();
  const button = useRef<HTMLButtonElement>(null);
  useSignalEffect(() => {
    if (!isOffered.value) return;
    button.current?.focus();
    isOffered.value = false;
  });

  function submit(event: TargetedSubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    typedLabel.value = field.current?.value ?? "";
    if (!typedLabel.value.trim() && !outcome.value) field.current?.focus();
    check();
  }

  const shouted = shoutedPrize(game);
  return (
    <form id="claim" noValidate onSubmit={submit}>
      <fieldset class="shouted">
        <legend>Ha cantado</legend>
        <div id="shouted">
          {game.prizes.map((prize) => (
            <label key={prize}>
              <input
                type="radio"
                name="shouted"
                value={prize}
                checked={prize === shouted}
                onChange={() => choosePrize(prize)}
              />
              {NAMES[prize]}
            </label>
          ))}
        </div>
      </fieldset>
      <label for="label">Número o código del cartón</label>
      <div class="inline-field">
        <input
          id="label"
          ref={field}
          value={typedLabel.value}
          placeholder="42, o 42-7KQ3-M9XA"
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          enterkeyhint="go"
          aria-describedby="label-hint"
          onInput={({ currentTarget }) => {
            typedLabel.value = currentTarget.value;
          }}
          onFocus={({ currentTarget }) => {
            currentTarget.select();
            pauseForCheck();
          }}
        />
        <button class="button primary" id="check" type="submit" ref={button}>
          Comprobar
        </button>
      </div>
    </form>
  );
}

/** A ref for the field that takes the focus when someone starts to type a label. */
export function useLabelField() {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => startsALabel(event) && field.current?.focus();
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  return field;
}

/** A label starts with a digit and a scanned address with an H, so neither needs a click on the field first. */
function startsALabel({ key, target, ctrlKey, metaKey }: KeyboardEvent): boolean {
  const isTyping =
    target instanceof Element && target.matches("input[type=text], input:not([type]), textarea, select");
  return /^[\dh]$/i.test(key) && !isTyping && !ctrlKey && !metaKey;
}
