// The form for a new game.

import { useEffect, useRef, useState } from "preact/hooks";
import { invalid, request } from "../../shared/api";
import { ErrorText, useSubmit } from "../../shared/form";
import { LIMITS } from "../../shared/limits";
import { CLASSIC, SHAPES, type Shape } from "../../shared/shapes";
import type { Game } from "../rules/game";
import { addGame, updateGame } from "../state/saved-games";
import { CardChoice, prizesOn } from "./card-choice";
import { type Evening, recommended } from "./forecast";
import { clearDraft, type Draft, draft, editDraft, wasCopied } from "./game-draft";
import { ListEditor } from "./list-editor";
import { listReader, type Preview, type Question } from "./list-reader";
import { wholeNumber } from "./numbers";
import { TextField } from "./text-field";

const LIST_HINT =
  `De ${CLASSIC.shortestList} a ${LIMITS.listSituations} frases, de hasta ${LIMITS.situationLength} caracteres. ` +
  "Pégalas como estén, o suelta aquí un Excel, un CSV, un texto o una lista de canciones.";

/** `siteSituations` is how many the site's own list has. */
export function NewGame({ siteSituations }: { siteSituations: number }) {
  const [reader] = useState(() => listReader("new", () => questionAbout(draft())));
  const title = useRef<HTMLInputElement>(null);
  const evening = () => eveningOf(draft(), reader.preview.value, siteSituations);
  const shape = (): Shape => SHAPES[draft().shape ?? (recommended(evening()) ?? CLASSIC).name];

  useEffect(() => {
    if (wasCopied.value) title.current?.focus();
    wasCopied.value = false;
  }, []);

  const submit = useSubmit(async () => {
    if (!draft().title.trim()) {
      title.current?.focus();
      throw invalid("Ponle un título a la partida.");
    }
    if (ownList(draft())?.trim() === "")
      throw invalid("Pega tu lista, o elige los cargadores o los números.");
    const phrases = ownList(draft()) ? await reader.approve() : undefined;
    await createGame(draft(), shape(), phrases);
    reader.pick(null);
  });

  function edit(change: Partial<Draft>) {
    editDraft(change);
    submit.setError("");
  }

  const typed = draft();
  const sourceChoice = (source: Draft["source"], label: string) => (
    <label class="choice">
      <input
        type="radio"
        name="source"
        value={source}
        checked={typed.source === source}
        onChange={() => edit({ source })}
      />{" "}
      {label}
    </label>
  );
  return (
    <form class="sheet" id="new-game" {...submit.form}>
      <h2>Nueva partida</h2>
      <TextField
        id="new-title"
        inputRef={title}
        label="Título"
        placeholder="Quedada de otoño"
        hint="Sale en los cartones y en los diplomas."
        value={typed.title}
        onText={(text) => edit({ title: text })}
      />
      <fieldset>
        <legend>¿Con qué se juega?</legend>
        {sourceChoice("site", `Los cargadores: ${siteSituations} situaciones del catálogo`)}
        {sourceChoice("numbers", "Números del 1 al 90")}
        {sourceChoice("own", "Mi propia lista")}
      </fieldset>
      <ListEditor
        id="pasted"
        label="Tu lista"
        hint={LIST_HINT}
        text={typed.situations}
        onText={(situations) => edit({ situations })}
        reader={reader}
        hidesBox={typed.source !== "own"}
      />
      {typed.source === "numbers" ? (
        <p class="hint" id="numbers-hint">
          El de toda la vida: cartones de 15 números, en tiras de seis, con línea y bingo.
        </p>
      ) : (
        <CardChoice typed={typed} evening={evening()} shape={shape()} edit={edit} />
      )}
      <ErrorText id="new-game-error" text={submit.error} />
      <button class="button primary" id="create" type="submit">
        Crear la partida
      </button>
    </form>
  );
}

const ownList = ({ source, situations }: Draft) => (source === "own" ? situations : undefined);

const peopleIn = ({ room }: Draft) => Math.min(wholeNumber(room) || 0, LIMITS.gameCards);

function questionAbout(typed: Draft): Question | null {
  const situations = ownList(typed);
  return (situations ?? typed.title).trim() ? { title: typed.title, situations } : null;
}

function eveningOf(typed: Draft, { situations, problem, shapes }: Preview, siteSituations: number): Evening {
  const ownLength = problem ? 0 : situations.length;
  const squares = typed.source === "own" ? ownLength : siteSituations;
  // Just after a change of list, the preview is still about the other one.
  return { squares, bears: squares === situations.length ? shapes : {}, people: peopleIn(typed) };
}

async function createGame(typed: Draft, shape: Shape, situations?: string[]) {
  const { title, source } = typed;
  const body =
    source === "numbers"
      ? { title, shape: "3x9" }
      : { title, situations, shape: shape.name, ...prizesOn(shape, typed) };
  const {
    secret,
    notes: _,
    ...game
  } = await request<Game & { secret: string; notes: string[] }>("POST", "/api/games", { body });
  addGame(game, secret);
  updateGame(game.id, (saved) => ({
    ...saved,
    room: (source !== "numbers" && peopleIn(typed)) || undefined,
  }));
  clearDraft();
  location.hash = `game=${game.id}`;
}
