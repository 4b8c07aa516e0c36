// Turns taps into marks, in the mode that the player has chosen.

import * as storage from "../../shared/storage";
import { announce, toast } from "../../shared/toast";
import { CAUSED, CLEAN, lines, type Mark, marked, SITUATIONS, SUFFERED } from "../rules/card";
import { setMark, sing } from "../state/actions";
import { isFrozen } from "../state/card";
import { DOUBLE_TAP } from "../state/singing";
import { currentCard } from "../state/store";
import { later } from "./loading";
import "./marking.css";

const MIXED = { value: "mixed", label: "Mixto", hint: "Un toque si lo sufres, dos seguidos si lo causas." };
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
  storage.write("mode", mode().value); // From now on the modes show, even on a clean card.
  if (!firstTap) sing(before.id); // Otherwise state/singing.ts sings it, once the double tap's time is up.

  const { marks } = currentCard() ?? before;
  const line = lines(marks) > lines(before.marks) ? " Es línea." : "";
  const company = later.value?.showCompany(before, cell, mark) ?? "";
  announce(`${SPOKEN[mark]}.${line} Llevas ${marked(marks)} de ${SITUATIONS}. ${company}`.trim());
}

function choose(value: string) {
  firstTap = null;
  storage.write("mode", value);
}

/** Until a player's first mark, an invitation takes their place. A keyboard or a screen reader still finds them. */
export const Modes = ({ marks }: { marks: Mark[] }) => (
  <div id="marking" class={marked(marks) || storage.read("mode") ? "" : "unneeded"}>
    <p id="first-step">¿Te ha pasado alguna? Tócala.</p>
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
