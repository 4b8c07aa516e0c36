import { button, el } from "./dom.js";

let asked = 0;

/**
 * Asks in a dialog. The safe way out has the focus, and Escape takes it.
 * @template {string} K
 * @param {{title: string, body: string | Node, choices: Record<K, string>, cancel: string}} question
 * @returns {Promise<K | null>} The key of the choice, or null for the way out.
 */
export function ask({ title, body, choices, cancel }) {
  const id = `question-${++asked}`;
  const dialog = el("dialog", { "aria-labelledby": id, "aria-describedby": `${id}-body` });
  const wayOut = button(cancel, () => dialog.close());
  wayOut.autofocus = true;
  const answers = Object.entries(choices).map(([key, label], index) =>
    button(String(label), () => dialog.close(key), index ? "button" : "button primary"),
  );
  dialog.append(
    el("h2", { id }, title),
    el("div", { id: `${id}-body` }, typeof body === "string" ? el("p", {}, body) : body),
    el("div", { class: "actions" }, wayOut, ...answers),
  );
  document.body.appendChild(dialog).showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(/** @type {K} */ (dialog.returnValue) || null);
    });
  });
}
