// A box to type, paste or drop a list in, and under it the list as the server reads it.

import { useSignal, useSignalEffect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { selectLine } from "./line-finder";
import { readListFile } from "./list-file";
import type { ListReader } from "./list-reader";
import { ListReport } from "./list-report";
import { afterPause } from "./typing-pause";
import "./list-editor.css";

interface Props {
  /** The box's id, which also starts the ids of the other parts. */
  id: string;
  label: string;
  hint: string;
  text: string;
  onText: (text: string) => void;
  reader: ListReader;
  /** Leaves only the remarks, which are then about the title. */
  hidesBox?: boolean;
}

export function ListEditor({ id, label, hint, text, onText, reader, hidesBox = false }: Props) {
  const box = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const report = useRef<HTMLDivElement>(null);
  /** What the box held before a file or an offer replaced it. */
  const replaced = useSignal("");
  /** The last file, until the text changes or another is picked. */
  const file = useSignal<{ opening?: File; refusal?: string; notes?: string[] }>({});
  const isDropping = useSignal(false);
  useFreshReading(reader);
  useSignalEffect(() => {
    // A frame later, since the form first scrolls to its own error.
    if (reader.refusals.value)
      requestAnimationFrame(() => report.current?.scrollIntoView({ block: "start" }));
  });

  function change(next: string, before = "") {
    onText(next);
    replaced.value = before;
    file.value = {};
  }

  function replace(next: string, before = box.current?.value) {
    reader.pick(null);
    change(next, before);
    report.current?.focus({ preventScroll: true });
    reader.refresh();
  }

  async function open(opening: File | undefined) {
    if (!opening) return;
    file.value = { opening };
    const read = await readListFile(opening);
    if (file.value.opening !== opening) return; // They have typed since, or picked another.
    if ("text" in read) replace(read.text);
    file.value = read;
  }

  function openPicked(input: HTMLInputElement) {
    open(input.files?.[0]);
    input.value = ""; // Otherwise picking the same file again, once mended, would do nothing.
  }

  /** Dragged text is left to the box. */
  function drag(event: DragEvent) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    isDropping.value = event.type === "dragover";
    if (event.type === "drop") open(event.dataTransfer.files[0]);
  }

  const preview = reader.preview.value;
  const { opening, refusal = "", notes = [] } = file.value;
  const dropTarget = { onDragOver: drag, onDragLeave: drag, onDrop: drag };
  return (
    <>
      <div class={isDropping.value ? "field dropping" : "field"} hidden={hidesBox} {...dropTarget}>
        <div class="field-head">
          <label for={id}>{label}</label>
          <button class="link" type="button" onClick={() => picker.current?.click()}>
            {opening ? "Abriendo el archivo…" : "Abrir un archivo"}
          </button>
        </div>
        <input
          ref={picker}
          id={`${id}-file`}
          type="file"
          accept=".xlsx,.csv,.tsv,.txt,.md,.json,.m3u,.m3u8,.pls,text/*"
          hidden
          onChange={(event) => openPicked(event.currentTarget)}
        />
        <textarea
          ref={box}
          id={id}
          rows={7}
          dir="auto"
          aria-describedby={`${id}-hint`}
          value={text}
          onPaste={() => reader.pick(null)}
          onInput={(event) => change(event.currentTarget.value)}
        />
        <span class="hint" id={`${id}-hint`}>
          {hint}
        </span>
        {replaced.value && (
          <button class="link" type="button" onClick={() => replace(replaced.value, "")}>
            Volver al texto de antes
          </button>
        )}
      </div>
      <div ref={report} class="list-report" id={`${id}-report`} tabIndex={-1}>
        <ListReport
          id={id}
          preview={
            hidesBox
              ? { ...preview, situations: [], columns: [] }
              : { ...preview, notes: [...notes, ...preview.notes] }
          }
          fileRefusal={hidesBox ? "" : refusal}
          picked={reader.picked()}
          onPick={(columns) => {
            reader.pick(columns);
            reader.refresh();
          }}
          onOffer={(offered) => replace(offered)}
          onLine={(number) => box.current && selectLine(box.current, number)}
        />
      </div>
    </>
  );
}

/** Reads the list when the editor opens, at each pause in the typing, and when the connection comes back. */
function useFreshReading({ asked, refresh }: ListReader) {
  useEffect(() => {
    refresh();
    addEventListener("online", refresh);
    return () => removeEventListener("online", refresh);
  }, [refresh]);
  useEffect(() => afterPause(refresh), [asked.value, refresh]);
}
