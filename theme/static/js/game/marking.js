// Turns taps into marks, líneas and the bingo.

import { isFrozen } from "../cards/card.js";
import { setMark, sing } from "../cards/moves.js";
import * as cards from "../cards/store.js";
import * as storage from "../core/storage.js";
import { CAUSED, CLEAN, lines, marked, SITUATIONS, SUFFERED } from "../rules/card.js";
import { byId } from "../ui/dom.js";
import { announce, toast } from "../ui/toast.js";

const DOUBLE_TAP = 350;

/** @type {Record<string, string>} */
const HINTS = {
  suffered: "Cada toque marca algo que has sufrido.",
  mixed: "Un toque si lo sufres, dos si lo causas.",
  caused: "Cada toque marca algo que has causado.",
};
const SPOKEN = ["Sin marcar", "Sufrida", "Causada"];

let mode = "mixed";
let singTimer = 0;
/** @type {{index: number, time: number} | null} A tap that a second one could still turn double. */
let firstTap = null;

export function startMarking() {
  startModes();
  byId("card").addEventListener("click", ({ target, timeStamp }) => {
    const cell = target instanceof Element && target.closest("[data-cell]");
    if (cell) tap(Number(cell.getAttribute("data-cell")), timeStamp);
  });
}

function startModes() {
  const radios = [...byId("modes").querySelectorAll("input")];
  /** @param {HTMLInputElement} radio */
  const choose = (radio) => {
    radio.checked = true;
    mode = radio.value;
    firstTap = null;
    byId("mode-hint").textContent = HINTS[mode];
  };
  choose(radios.find(({ value }) => value === storage.read("mode")) ?? radios[1]);
  for (const radio of radios) {
    radio.addEventListener("change", () => {
      choose(radio);
      storage.write("mode", mode);
    });
  }
}

/**
 * @param {number} index
 * @param {number} time
 */
function tap(index, time) {
  const before = cards.current();
  if (!before || isFrozen(before)) return;
  if (before.sungMarks) return toast("Bingo cantado: este cartón ya no se toca.");
  const isSecond = firstTap?.index === index && time - firstTap.time <= DOUBLE_TAP;
  const fresh = mode === "caused" ? CAUSED : SUFFERED;
  const mark = isSecond ? CAUSED : before.marks[index] === CLEAN ? fresh : CLEAN;
  firstTap = mode === "mixed" && !isSecond ? { index, time } : null;
  setMark(before.id, index, mark);

  const { marks } = cards.current() ?? before;
  const shout = lines(marks) > lines(before.marks) ? " Es línea." : "";
  announce(`${SPOKEN[mark]}.${shout} Llevas ${marked(marks)} de ${SITUATIONS}.`);
  // A sung bingo can't change its title, so it waits out a double tap, unless the page is left first.
  clearTimeout(singTimer);
  if (firstTap) singTimer = setTimeout(sing, DOUBLE_TAP + 30, before.id);
  else sing(before.id);
}
