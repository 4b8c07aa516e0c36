// Signs that others are playing: a slip under a fresh mark, and a line that counts the cards.

import { signal } from "@preact/signals";
import { CLEAN, COLUMNS, type Mark } from "../rules/card";
import type { Card } from "../state/card";
import { barometer } from "./barometer";
import { companyText, playingText } from "./company-text";
import "./company.css";

const SHOWN_FOR = 6000;

const slip = signal<{ cell: number; situationId: string; mark: Mark; text: string } | null>(null);

/** Shows the slip for a mark that has just been made, and returns its words. Empty if there is no figure. */
export function showCompany(card: Card, cell: number, mark: Mark) {
  const tally = mark !== CLEAN && barometer.value?.situations.find(({ id }) => id === card.cells[cell]?.id);
  const shown = tally ? { cell, situationId: tally.id, mark, text: companyText(tally, mark) } : null;
  slip.value = shown;
  setTimeout(() => {
    if (slip.value === shown) slip.value = null;
  }, SHOWN_FOR);
  return shown?.text ?? "";
}

/** A screen reader hears it with the rest of what a mark announces. */
export function CompanySlip({ card, row }: { card: Card; row: number }) {
  if (!slip.value || card.sungMarks) return null;
  const { cell, situationId, mark, text } = slip.value;
  const isStillSo = card.cells[cell]?.id === situationId && card.marks[cell] === mark;
  if (!isStillSo || Math.floor(cell / COLUMNS) !== row) return null;
  return (
    <p
      key={slip.value}
      id="company"
      aria-hidden="true"
      style={{ "--along": `${(100 * (cell % COLUMNS)) / (COLUMNS - 1)}%` }}
    >
      {text}
    </p>
  );
}

/** The figure takes the place of a line of the same height, so nothing moves when it comes. */
export function Crowd() {
  const playing = barometer.value?.playing;
  return (
    <a class="crowd" href="/situaciones">
      <b key={playing}>{playing ? playingText(playing) : "Hay más desgracias que estas seis."}</b>{" "}
      <u key={!playing}>{playing ? "Ver qué falla más" : "Verlas todas"}</u>
    </a>
  );
}
