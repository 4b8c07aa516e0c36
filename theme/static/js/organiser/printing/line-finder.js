// The server's remarks on a list cite its lines by number, and a text box shows no numbers.

import { button } from "../../ui/dom.js";

const CITED = /^Las? líneas? (\d+)/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: the server ends a line at each of these.
const LINE_END = /[\n\v\f\x1c-\x1e\x85\u2028\u2029]/;

/**
 * What follows a remark: a button that selects its line, if it cites one.
 * @param {string} remark
 * @param {HTMLTextAreaElement} box
 */
export function wayToLine(remark, box) {
  const number = Number(CITED.exec(remark)?.[1]);
  return number ? [" ", button(`Ver la línea ${number}`, () => select(box, number), "link")] : [];
}

/**
 * @param {HTMLTextAreaElement} box
 * @param {number} number
 */
function select(box, number) {
  const lines = box.value.split(LINE_END).slice(0, number);
  const end = lines.join("\n").length;
  box.focus();
  box.setSelectionRange(end - lines[lines.length - 1].length, end);
  // A box doesn't scroll to its selection, and its lines wrap, so a twin that ends there is measured.
  const twin = /** @type {HTMLTextAreaElement} */ (box.cloneNode());
  twin.value = lines.join("\n");
  box.after(twin);
  box.scrollTop = twin.scrollHeight > twin.clientHeight ? twin.scrollHeight - box.clientHeight / 2 : 0;
  twin.remove();
  box.scrollIntoView({ block: "nearest" });
}
