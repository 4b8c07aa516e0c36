// The game's title, its prizes and its sponsor.

import { ErrorText, useSubmit } from "../../shared/form";
import type { Prize } from "../../shared/prizes";
import { SHAPES } from "../../shared/shapes";
import { toast } from "../../shared/toast";
import type { Game } from "../rules/game";
import { askServer } from "../state/sync";
import { changesFor, type Details, detailsOf, stillEdited } from "./details";
import { perGame } from "./per-game";
import { PrizeChoice } from "./prize-choice";
import { TextField } from "./text-field";

const STAKES: Record<Prize, { label: string; placeholder: string }> = {
  line: { label: "Qué se gana con la línea", placeholder: "Por ejemplo, una botella de vino" },
  twoLines: { label: "Qué se gana con las dos líneas", placeholder: "Por ejemplo, un queso" },
  figure: { label: "Qué se gana con la figura", placeholder: "Por ejemplo, un turrón" },
  bingo: { label: "Qué se gana con el bingo", placeholder: "Por ejemplo, un jamón" },
};

const editsOf = perGame<Partial<Details>>({});

export function DetailsForm({ game }: { game: Game }) {
  const edits = editsOf(game.id);
  const shown = { ...detailsOf(game), ...edits.value };

  function edit(change: Partial<Details>) {
    edits.value = stillEdited({ ...edits.value, ...change }, detailsOf(game));
  }

  const submit = useSubmit(async () => {
    const sent = edits.value;
    await askServer(game.id, "PATCH", "", changesFor(game, sent));
    edits.value = stillEdited(edits.value, sent); // What was typed meanwhile stays.
    toast("Guardado.");
  });

  const bound = (field: Exclude<keyof Details, "prizes" | "cells">) => ({
    value: shown[field],
    onText: (text: string) => edit({ [field]: text }),
  });
  return (
    <form class="sheet" id="settings" {...submit.form}>
      <h2>Datos de la partida</h2>
      <TextField id="title" label="Título de la partida" {...bound("title")} />
      <PrizeChoice
        shape={SHAPES[game.shape]}
        prizes={shown.prizes}
        figure={shown.cells}
        onChoose={({ prizes = shown.prizes, figure = shown.cells }) => edit({ prizes, cells: figure })}
      />
      {shown.prizes.map((prize) => (
        <TextField key={prize} id={`stake-${prize}`} {...STAKES[prize]} {...bound(prize)} />
      ))}
      <TextField
        id="sponsor"
        label="Patrocina"
        placeholder="Nadie"
        hint="Sale en el proyector y en la página del público, igual que los premios."
        {...bound("sponsor")}
      />
      <ErrorText id="settings-error" text={submit.error} />
      <button class="button primary" id="save" type="submit">
        Guardar
      </button>
    </form>
  );
}
