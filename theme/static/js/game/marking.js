// Turns taps into marks, líneas and the bingo.

import * as storage from "../core/storage.js";
import { CAUSED, CLEAN, isBingo, lines, marked, SITUATIONS, SUFFERED } from "../rules/card.js";
import { byId } from "../ui/dom.js";
import { announce, toast } from "../ui/toast.js";
import { openDiploma } from "./diploma-dialog.js";
import { canSing, setMark, sing } from "./moves.js";
import * as shelf from "./shelf.js";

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
/** @type {{index: number, time: number, lines: number} | null} A tap that a second one could still turn double. */
let firstTap = null;

export function startMarking() {
  startModes();
  byId("card").addEventListener("click", ({ target, timeStamp }) => {
    const cell = target instanceof Element && target.closest("[data-cell]");
    if (cell) tap(Number(cell.getAttribute("data-cell")), timeStamp);
  });
  // The sixth mark may also come from another tab or device, or from just before a reload.
  shelf.onChange(singSoon);
  document.addEventListener("visibilitychange", singSoon);
  singSoon();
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
  const before = shelf.current();
  if (!before || shelf.isFrozen(before)) return;
  const first = firstTap?.index === index && time - firstTap.time <= DOUBLE_TAP ? firstTap : null;
  const fresh = mode === "caused" ? CAUSED : SUFFERED;
  const mark = first ? CAUSED : before.marks[index] === CLEAN ? fresh : CLEAN;
  firstTap = mode === "mixed" && !first ? { index, time, lines: lines(before.marks) } : null;
  setMark(before.id, index, mark);

  const { marks } = shelf.current() ?? before;
  announce(`${SPOKEN[mark]}. Llevas ${marked(marks)} de ${SITUATIONS}.`);
  const isNewLine = lines(marks) > Math.max(lines(before.marks), first?.lines ?? 0);
  if (isNewLine && !isBingo(marks) && !before.sungMarks) toast("¡Línea!", { loud: true });
  if (!firstTap) singNow();
}

/** Waits out a double tap, since a sung bingo can't change its title. */
function singSoon() {
  clearTimeout(singTimer);
  singTimer = setTimeout(singNow, DOUBLE_TAP + 30);
}

function singNow() {
  const card = shelf.current();
  // A hidden tab leaves the bingo to the one that the player is looking at.
  if (!card || !canSing(card) || document.hidden) return;
  sing(card.id);
  openDiploma(card.id);
}
