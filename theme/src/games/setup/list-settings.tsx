// A game's list, which can be edited until a card or a call depends on it.

import { useState } from "preact/hooks";
import { invalid } from "../../shared/api";
import { ErrorText, useSubmit } from "../../shared/form";
import { toast } from "../../shared/toast";
import type { Game } from "../rules/game";
import { type Desk, desk } from "../state/desk";
import { type SavedGame, savedGame, updateGame } from "../state/saved-games";
import { askServer, sync } from "../state/sync";
import { copyToNewGame } from "./game-draft";
import { ListEditor } from "./list-editor";
import { type ListReader, listReader, type Question } from "./list-reader";

const asText = ({ situations }: Game) => situations.map(({ text }) => text).join("\n");

const isFixed = ({ printed, tickets, calls, pastRounds }: Game) =>
  printed + tickets > 0 || [calls, ...pastRounds].some((each) => each.length);

export function ListSettings({ game, saved }: Desk) {
  const [reader] = useState(() => listReader(game.id, questionAboutDraft));
  const submit = useSubmit(() => saveList(game.id, reader));
  const text = saved.listDraft?.text ?? asText(game);

  function edit(typed: string) {
    const from = saved.listDraft?.from ?? asText(game);
    setDraft(game.id, typed === asText(game) ? undefined : { from, text: typed });
  }

  function copy() {
    const room = (game.printed || saved.room)?.toString();
    copyToNewGame({ title: game.title, prizes: game.prizes, situations: text, room });
  }

  return (
    <form class="sheet" id="list-settings" {...submit.form}>
      <h2>La lista</h2>
      {isFixed(game) ? (
        <p id="list-fixed">Ya hay cartones o bolas que dependen de ella, así que no se puede cambiar.</p>
      ) : (
        <div id="list-open">
          <ListEditor
            id="edited"
            label="Una frase por línea"
            hint="Se puede cambiar hasta que haya un cartón o una bola."
            text={text}
            onText={edit}
            reader={reader}
          />
          <ErrorText id="list-error" text={submit.error} />
          <p>
            <button class="button" id="save-list" type="submit">
              Guardar la lista
            </button>
          </p>
        </div>
      )}
      <button class="link" id="copy-list" type="button" onClick={copy}>
        Copiarla a una partida nueva
      </button>
      <p class="hint">Allí podrás cambiarla, y elegir otro cartón.</p>
    </form>
  );
}

function questionAboutDraft(): Question | null {
  const open = desk.value;
  return open?.saved.listDraft
    ? { title: "", situations: open.saved.listDraft.text, shape: open.game.shape }
    : null;
}

function setDraft(gameId: string, listDraft: SavedGame["listDraft"]) {
  updateGame(gameId, (saved) => ({ ...saved, listDraft }));
}

/** If another device has changed the list since this draft began, it takes a second press to replace that. */
async function saveList(gameId: string, reader: ListReader) {
  const draft = savedGame(gameId)?.listDraft;
  if (!draft) return toast("La lista no tiene cambios.");
  const phrases = await reader.approve();
  await sync(gameId);
  const saved = savedGame(gameId);
  if (!saved) return;
  const current = asText(saved.known);
  if (current !== draft.from && current !== phrases.join("\n")) {
    setDraft(gameId, saved.listDraft && { ...saved.listDraft, from: current });
    throw invalid(
      "La lista ha cambiado en otro dispositivo. Si quieres sustituirla por esta, vuelve a pulsar.",
    );
  }
  const { situations } = await askServer<Game>(gameId, "PATCH", "", { situations: phrases });
  if (savedGame(gameId)?.listDraft?.text === draft.text) {
    setDraft(gameId, undefined);
    reader.pick(null);
  }
  toast(`Lista guardada, con ${situations.length} frases.`);
}
