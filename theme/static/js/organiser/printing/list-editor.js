// A box for a list, and under it the list as the server reads it. templates/organiser/_list_editor.html is its markup.

import { ApiError, explain, request } from "../../core/api.js";
import { counted } from "../../rules/text.js";
import { button, byId, drawIfChanged, el } from "../../ui/dom.js";
import { debounced, input, invalid } from "../forms.js";
import { wayToLine } from "./line-finder.js";

/** @import {ShapeName} from "../../rules/shapes.js" */

/** @typedef {{title: string, situations?: string, shape?: ShapeName}} Question With no situations, of the site's list. */

/**
 * @typedef {object} Preview
 * @property {string[]} situations
 * @property {string[]} notes
 * @property {string | null} problem
 * @property {{label: string, situations: string}[]} offers
 * @property {Partial<Record<ShapeName, number>>} shapes How many cards it bears in each that it fits.
 */

const MAX_FILE_KB = 128;
const NOT_TEXT = /\.(xlsx?|ods|numbers|docx?|odt|pages|rtf|pdf|zip|png|jpe?g)$/i;

/** @type {Preview} */
const NOTHING = { situations: [], notes: [], problem: null, offers: [], shapes: {} };

/**
 * @param {string} id The box's.
 * @param {() => Question | null} question What to ask about the form as it stands; null for nothing.
 * @param {() => void} [onRead]
 */
export function listEditor(id, question, onRead) {
  const box = byId(id, HTMLTextAreaElement);
  const [picker, undo, report] = [input(`${id}-file`), byId(`${id}-undo`), byId(`${id}-report`)];
  let shown = { asked: "null", preview: NOTHING };
  let replaced = "";

  /**
   * @param {Question | null} body
   * @returns {Promise<Preview>} Rejects if the server can't say.
   */
  async function read(body) {
    const asked = JSON.stringify(body);
    if (asked === shown.asked) return shown.preview;
    const preview = body ? await previewOf(body) : NOTHING;
    if (asked === JSON.stringify(question())) show(asked, preview);
    return preview;
  }

  /**
   * @param {string} asked
   * @param {Preview} preview
   */
  function show(asked, preview) {
    shown = { asked, preview };
    const own = question()?.situations === undefined ? [] : preview.situations;
    drawIfChanged(byId(`${id}-remarks`), [preview, own.length], () =>
      remarks(preview, own.length, box, replace),
    );
    drawIfChanged(byId(`${id}-read`), own, () => own.map((text) => el("li", {}, el("bdi", {}, text))));
    byId(`${id}-read`).hidden = !own.length;
    onRead?.();
  }

  async function refresh() {
    const body = question();
    try {
      await read(body);
    } catch (error) {
      const notes = [`No se ha podido leer la lista. ${explain(error)}`];
      const isCurrent = JSON.stringify(body) === JSON.stringify(question());
      if (isCurrent) show("", body?.situations ? { ...NOTHING, notes } : NOTHING);
    }
  }

  /** @param {string} text */
  function replace(text) {
    const before = box.value;
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    [replaced, undo.hidden] = [before, !before];
    report.focus({ preventScroll: true });
    refresh();
  }

  async function openFile() {
    const [file] = picker.files ?? [];
    if (!file) return;
    const problem = faultOf(file);
    const text = problem ? null : await file.text().catch(() => null);
    picker.value = ""; // Or picking it again, once mended, would do nothing.
    if (text) replace(text);
    else
      show("", {
        ...shown.preview,
        problem: problem ?? `«${file.name}» está vacío o no se deja leer.`,
        offers: [],
      });
  }

  byId(`${id}-pick`).addEventListener("click", () => picker.click());
  picker.addEventListener("change", openFile);
  box.addEventListener("input", () => {
    undo.hidden = true;
  });
  undo.addEventListener("click", () => {
    replace(replaced);
    undo.hidden = true;
  });
  box.form?.addEventListener("input", debounced(refresh));
  addEventListener("online", refresh);

  return {
    box,

    /** For when a script has filled the form. */
    restart() {
      undo.hidden = true;
      show("null", NOTHING);
      refresh();
    },

    /** The latest reading, which may be a keystroke behind. */
    preview: () => shown.preview,

    /** Rejects unless the list is fit, and the organiser has had its notes on screen. */
    async approve() {
      const seen = shown.preview.notes;
      const { problem, notes } = await read(question());
      if (!problem && notes.every((note) => seen.includes(note))) return;
      // After the form has scrolled to its own error.
      requestAnimationFrame(() => report.scrollIntoView({ block: "start" }));
      throw invalid(
        problem
          ? "Antes hay que arreglar la lista."
          : "La lista trae avisos. Léelos y, si está bien, vuelve a pulsar.",
      );
    },
  };
}

/**
 * @param {Question} body
 * @returns {Promise<Preview>}
 */
const previewOf = (body) =>
  request("POST", "/api/lists", { body: { ...body, preview: true } }).catch((error) => {
    if (!(error instanceof ApiError) || error.isTemporary) throw error;
    return { ...NOTHING, problem: error.message };
  });

/** @param {File} file */
function faultOf({ name, size }) {
  if (NOT_TEXT.test(name))
    return `«${name}» no es un .txt ni un .csv. Ábrelo, copia las frases y pégalas aquí.`;
  if (size > MAX_FILE_KB * 1024)
    return `«${name}» pasa de ${MAX_FILE_KB} KB. Ábrelo y copia solo las frases.`;
  return null;
}

/**
 * @param {Preview} preview
 * @param {number} count
 * @param {HTMLTextAreaElement} box
 * @param {(text: string) => void} take
 */
function remarks({ problem, offers, notes }, count, box, take) {
  const buttons = offers.map(({ label, situations }) => button(label, () => take(situations)));
  const choices = buttons.length && el("div", { class: "actions" }, ...buttons);
  return [
    problem && el("p", { class: "list-problem" }, problem, ...wayToLine(problem, box)),
    problem && choices,
    ...notes.map((note) => el("p", { class: "notice" }, note, ...wayToLine(note, box))),
    !problem && choices,
    count && el("p", {}, el("b", {}, `Así se ha leído: ${counted(count, "situación", "situaciones")}`)),
  ].flatMap((part) => part || []);
}
