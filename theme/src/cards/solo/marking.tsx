// Turns taps into marks, in the mode that the player has chosen.

import * as storage from "../../shared/storage";
import { announce, toast } from "../../shared/toast";
import { CAUSED, CLEAN, lines, marked, SITUATIONS, SUFFERED } from "../rules/card";
import { setMark, sing } from "../state/actions";
import { isFrozen } from "../state/card";
import { DOUBLE_TAP } from "../state/singing";
import { currentCard } from "../state/store";
import "./marking.css";

const MIXED = { value: "mixed", label: "Mixto", hint: "Un toque si lo sufres, dos si lo causas." };
const MODES = [
  { value: "suffered", label: "Resignado EV", hint: "Cada toque marca algo que has sufrido." },
  MIXED,
  { value: "caused", label: "Sinvergüenza", hint: "Cada toque marca algo que has causado." },
];
const SPOKEN = ["Sin marcar", "Sufrida", "Causada"];

const mode = () => MODES.find(({ value }) => value === storage.read("mode")) ?? MIXED;

/** A tap that a second one could still turn into a double tap. */
let firstTap: { cell: number; time: number } | null = null;

export function tap(cell: number, time: number) {
  const before = currentCard();
  if (!before || isFrozen(before)) return;
  if (before.sungMarks) return toast("Bingo cantado: este cartón ya no se toca.");
  const isSecond = firstTap?.cell === cell && time - firstTap.time <= DOUBLE_TAP;
  const fresh = mode().value === "caused" ? CAUSED : SUFFERED;
  const mark = isSecond ? CAUSED : before.marks[cell] === CLEAN ? fresh : CLEAN;
  firstTap = mode() === MIXED && !isSecond ? { cell, time } : null;
  setMark(before.id, cell, mark);
  if (!firstTap) sing(before.id); // Otherwise state/singing.ts sings it, once the double tap's time is up.

  const { marks } = currentCard() ?? before;
  const line = lines(marks) > lines(before.marks) ? " Es línea." : "";
  announce(`${SPOKEN[mark]}.${line} Llevas ${marked(marks)} de ${SITUATIONS}.`);
}

function choose(value: string) {
  firstTap = null;
  storage.write("mode", value);
}

export const Modes = () => (
  <div id="marking">
    <fieldset class="modes" id="modes" aria-describedby="mode-hint">
      <legend class="unseen">Modo de marcar</legend>
      {MODES.map(({ value, label }) => (
        <label key={value}>
          <input
            type="radio"
            name="mode"
            value={value}
            checked={value === mode().value}
            onChange={() => choose(value)}
          />{" "}
          {label}
        </label>
      ))}
    </fieldset>
    <p class="hint centred" id="mode-hint">
      {mode().hint}
    </p>
  </div>
);
