import { signal } from "@preact/signals";
import type { Win } from "../rules/game";
import { isHelper } from "../state/desk";

export type Winner = Pick<Win, "round" | "serial">;

/** Whose diploma's dialog is open. */
export const diplomaWinner = signal<Winner | null>(null);

export function showDiploma(chosen: Winner | null) {
  diplomaWinner.value = chosen;
}

export const DiplomaButton = (props: { win: Winner; class: string }) =>
  isHelper.value ? null : (
    <button
      type="button"
      class={props.class}
      aria-label={`Diploma del cartón ${props.win.serial}`}
      onClick={() => showDiploma(props.win)}
    >
      Diploma
    </button>
  );
