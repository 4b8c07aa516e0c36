// Checking a card without leaving the projector. The hall sees dots, since a label is all it takes to claim a prize.

import type { TargetedSubmitEvent } from "preact";
import { toast } from "../../shared/toast";
import { pauseForCheck } from "../calling/timer";
import { check, outcome, typedLabel } from "../checking/check";
import { useLabelField } from "../checking/check-panel";
import { stampWords } from "../checking/verdict";
import { desk } from "../state/desk";

export function MaskedCheck() {
  const field = useLabelField();

  async function submit(event: TargetedSubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    typedLabel.value = field.current?.value ?? "";
    field.current?.blur();
    if (!typedLabel.value.trim()) return;
    await check();
    const [found, game] = [outcome.value, desk.value?.game];
    if (!found || !game || found.kind === "waiting") return;
    const words = stampWords(found, game);
    if (found.kind !== "verdict") return toast(words);
    const { serial, won, codeChecked } = found.verdict;
    toast(`Cartón ${serial}: ${words}${won && !codeChecked ? " (falta ver su código)" : ""}`);
  }

  return (
    <form onSubmit={submit}>
      <input
        id="shown-label"
        ref={field}
        aria-label="Número o código del cartón"
        placeholder="Comprobar un cartón"
        autocomplete="off"
        autocapitalize="characters"
        spellcheck={false}
        enterkeyhint="go"
        onFocus={pauseForCheck}
        onKeyDown={({ key, currentTarget }) => key === "Escape" && currentTarget.blur()}
        onBlur={({ currentTarget }) => {
          currentTarget.value = "";
        }}
      />
    </form>
  );
}
