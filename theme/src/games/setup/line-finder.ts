// The server's remarks on a list cite its lines by number, and a text box shows no numbers.

// biome-ignore lint/suspicious/noControlCharactersInRegex: the server ends a line at each of these.
const LINE_END = /[\n\v\f\x1c-\x1e\x85\u2028\u2029]/;

/** The number of the line that a remark is about, or 0. */
export const citedLine = (remark: string): number => Number(/^Las? líneas? (\d+)/.exec(remark)?.[1] ?? 0);

/** Where a line starts and ends in the text, counting lines from 1 as the server does. */
export function lineSpan(text: string, number: number): [start: number, end: number] {
  const lines = text.split(LINE_END).slice(0, number);
  const end = lines.join("\n").length;
  return [end - (lines.at(-1)?.length ?? 0), end];
}

export function selectLine(box: HTMLTextAreaElement, number: number) {
  const [start, end] = lineSpan(box.value, number);
  box.focus();
  box.setSelectionRange(start, end);
  // A box doesn't scroll to its selection, and its lines wrap, so a copy that ends at the line is measured.
  const copy = Object.assign(document.createElement("textarea"), {
    rows: box.rows,
    value: box.value.slice(0, end),
  });
  box.after(copy);
  box.scrollTop = copy.scrollHeight > copy.clientHeight ? copy.scrollHeight - box.clientHeight / 2 : 0;
  copy.remove();
  box.scrollIntoView({ block: "nearest" });
}
