// What the server makes of a list: its problem, its notes, other ways to read it, and what will be printed.

import { counted } from "../../shared/text";
import { ColumnPicker } from "./column-picker";
import { citedLine } from "./line-finder";
import type { Preview } from "./list-reader";

interface Props {
  id: string;
  preview: Preview;
  fileRefusal: string;
  picked: number[] | undefined;
  onPick: (columns: number[]) => void;
  onOffer: (text: string) => void;
  onLine: (number: number) => void;
}

export function ListReport({
  id,
  preview: { problem, notes, offers, situations, columns },
  fileRefusal,
  picked,
  onPick,
  onOffer,
  onLine,
}: Props) {
  const others = offers.filter(({ column }) => !(column && columns.length));
  const choices = others.length > 0 && (
    <div class="actions">
      {others.map((offer) => (
        <button key={offer.label} class="button" type="button" onClick={() => onOffer(offer.situations)}>
          {offer.label}
        </button>
      ))}
    </div>
  );
  return (
    <>
      <div role="alert">{fileRefusal && <p class="list-problem">{fileRefusal}</p>}</div>
      {columns.length > 0 && <ColumnPicker id={id} columns={columns} picked={picked} onPick={onPick} />}
      <div role="status">
        {problem && <Remark class="list-problem" text={problem} onLine={onLine} />}
        {problem && choices}
        {situations.length > 0 && (
          <p>
            <b>{`Así se ha leído: ${counted(situations.length, "frase", "frases")}`}</b>
          </p>
        )}
      </div>
      {situations.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the list scrolls, so the keyboard must reach it.
        <ol class="as-read" id={`${id}-read`} tabIndex={0} aria-label="La lista, tal como se ha leído">
          {situations.map((text) => (
            <li key={text}>
              <bdi>{text}</bdi>
            </li>
          ))}
        </ol>
      )}
      <div role="status">
        {notes.map((note) => (
          <Remark key={note} class="notice" text={note} onLine={onLine} />
        ))}
        {!problem && choices}
      </div>
    </>
  );
}

function Remark({ class: look, text, onLine }: { class: string; text: string; onLine: Props["onLine"] }) {
  const line = citedLine(text);
  return (
    <p class={look}>
      {text}{" "}
      {line > 0 && (
        <button class="link" type="button" onClick={() => onLine(line)}>
          {`Ver la línea ${line}`}
        </button>
      )}
    </p>
  );
}
