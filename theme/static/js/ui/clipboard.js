import { ask } from "./ask.js";
import { el } from "./dom.js";

/**
 * Copies the text or, where the browser won't, shows it to be copied by hand.
 * @param {string} text
 * @returns {Promise<boolean>} Whether it went to the clipboard.
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const box = el(
      "textarea",
      { class: "field", readonly: "", rows: "5", "aria-label": "Texto para copiar" },
      text,
    );
    const body = el(
      "div",
      {},
      el("p", {}, "Este navegador no nos deja copiar. Aquí lo tienes, ya seleccionado:"),
      box,
    );
    const closed = ask({ title: "Cópialo a mano", body, choices: {}, cancel: "Hecho" });
    box.focus();
    box.select();
    await closed;
    return false;
  }
}

/**
 * Opens the device's share sheet.
 * @param {ShareData} data
 * @returns {Promise<boolean>} False if there is none, or it won't take this. Closing it counts as done.
 */
export async function shareSheet(data) {
  if (!navigator.share || (data.files && !navigator.canShare?.(data))) return false;
  try {
    await navigator.share(data);
    return true;
  } catch (error) {
    return error instanceof DOMException && error.name === "AbortError";
  }
}

export const canShareFiles = () =>
  Boolean(navigator.canShare?.({ files: [new File([], "imagen.png", { type: "image/png" })] }));
