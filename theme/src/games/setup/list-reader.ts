// Asks the server how it reads a list, and keeps its answer for the text that is on screen.

import { computed, signal } from "@preact/signals";
import { ApiError, explain, invalid, request, type Schemas } from "../../shared/api";
import type { ShapeName } from "../../shared/shapes";
import * as storage from "../../shared/storage";

/** With no situations, it asks about the title and the site's own list. */
export interface Question {
  title: string;
  situations?: string;
  shape?: ShapeName;
  columns?: number[];
}

export type Preview = Required<Omit<Schemas["ListView"], "bears" | "file">>;

export type ListReader = ReturnType<typeof listReader>;

const NOTHING: Preview = { situations: [], notes: [], problem: null, offers: [], shapes: {}, columns: [] };

/** `aboutText` reads signals, and gives null while there is nothing to ask. The ticked columns are stored by `name`. */
export function listReader(name: string, aboutText: () => Question | null) {
  const columnsKey = `listColumns.${name}`;
  const picked = () => storage.readJson<number[]>(columnsKey) ?? undefined;
  const question = (about = aboutText()) => about && { ...about, columns: picked() };
  const asked = computed(() => JSON.stringify(question()));
  const latest = signal({ asked: "null", preview: NOTHING });

  /** Rejects if the server can't say. An answer that comes after more typing is not shown. */
  async function read(): Promise<Preview> {
    const [body, key] = [question(), asked.value];
    if (key === latest.value.asked) return latest.value.preview;
    const preview = body ? await previewOf(body) : NOTHING;
    if (key === asked.value) latest.value = { asked: key, preview };
    return preview;
  }

  /** Reads the list, and shows a failure as a note. */
  async function refresh() {
    const key = asked.value;
    try {
      await read();
    } catch (error) {
      const notes = question()?.situations ? [`No se ha podido leer la lista. ${explain(error)}`] : [];
      if (key === asked.value) latest.value = { asked: "", preview: { ...NOTHING, notes } };
    }
  }

  /** Counts the times that `approve` has refused, so that the editor can bring the reasons into view. */
  const refusals = signal(0);

  return {
    asked,
    /** It may be a keystroke behind the text. */
    preview: computed(() => (asked.value === "null" ? NOTHING : latest.value.preview)),
    refusals,
    refresh,
    picked,
    /** With null, the server chooses. */
    pick: (columns: number[] | null) => storage.writeJson(columnsKey, columns),
    /** The phrases to print. Rejects unless they can be used. */
    async approve(): Promise<string[]> {
      const [seen, typed] = [latest.value.preview, question()?.situations ?? ""];
      const found = await read();
      const reason = objection(found, seen, typed);
      if (!reason) return found.situations;
      refusals.value++;
      throw invalid(reason);
    },
  };
}

/** A list must be fit, and its notes and its phrases must have been on screen, if only as they were typed. */
function objection({ problem, notes, situations }: Preview, seen: Preview, typed: string): string {
  if (problem) return "Antes hay que arreglar la lista.";
  if (notes.some((note) => !seen.notes.includes(note)))
    return "La lista trae avisos. Léelos y, si está bien, vuelve a pulsar.";
  const wasOnScreen = [seen.situations.join("\n"), typed.trim()].includes(situations.join("\n"));
  return wasOnScreen ? "" : "Mira cómo se ha leído la lista y, si está bien, vuelve a pulsar.";
}

/** A request that the server refuses for good is a problem of the list. */
async function previewOf(question: Question): Promise<Preview> {
  try {
    return { ...NOTHING, ...(await request("POST", "/api/lists", { body: { ...question, preview: true } })) };
  } catch (error) {
    if (!(error instanceof ApiError) || error.isTemporary) throw error;
    return { ...NOTHING, problem: error.message };
  }
}
