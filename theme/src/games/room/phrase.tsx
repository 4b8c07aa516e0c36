// An average letter is about half an em wide, and a line of them with its spacing covers this much of a square em.
const [LETTER_WIDTH, LETTER_AREA] = [0.52, 0.8];

/** A cell's phrase. `--fit` is the share of the cell's side that its type can have and still stay inside it. */
export function Phrase({ text }: { text: string }) {
  const longestWord = Math.max(1, ...text.split(" ").map((word) => word.length));
  const fit = Math.min(1 / (LETTER_WIDTH * longestWord), 1 / Math.sqrt(LETTER_AREA * (text.length || 1)));
  return (
    <span class="phrase" style={{ "--fit": fit.toFixed(3) }}>
      {text}
    </span>
  );
}
