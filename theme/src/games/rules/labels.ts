// A card's label, read as the server reads it.

import { LIMITS } from "../../shared/limits";

const SEPARATORS = /[\p{White_Space}\p{Pd}\u2212]+/u;
const LABEL = /^0*([1-9]\d*) ([\dA-HJKMNP-TV-Z]{4})([\dA-HJKMNP-TV-Z]{4})$/;

/** The label as it is printed, or null if it is malformed. */
export function readLabel(typed: string): string | null {
  if (new TextEncoder().encode(typed).length > LIMITS.typedLabelBytes) return null;
  const [serial = "", ...code] = typed.split(SEPARATORS).filter(Boolean);
  return (
    LABEL.exec(folded(`${serial} ${code.join("")}`))
      ?.slice(1)
      .join("-") ?? null
  );
}

/** A game's id as the server writes it, however it was typed. */
export const readGameId = (typed: string): string => folded(typed).toLowerCase();

/** Codes have no O, I or L, so those were meant as the digits that they look like. */
const folded = (typed: string) =>
  typed
    .replace(/[a-z]/g, (letter) => letter.toUpperCase())
    .replace(/O/g, "0")
    .replace(/[IL]/g, "1");

export const serialOf = (label: string): number => Number.parseInt(label, 10);

/** The serial, if it is all that was typed. */
export const readSerial = (typed: string): number | null =>
  (/^\d{1,6}$/.test(typed) && Number(typed)) || null;
