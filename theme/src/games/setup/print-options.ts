// How the cards will look. The options belong to the game, so they follow it to every device.
// The server keeps those that differ from the standard, and a device keeps only the edits that it has yet to send.

import { printWords } from "../../../../functions/bingo/definitions.json";
import { LIMITS } from "../../shared/limits";
import { SHAPES } from "../../shared/shapes";
import { clean, length } from "../../shared/text";
import type { Game } from "../rules/game";

/** By their names in a print link. */
export type PrintOptions = Record<"perPage" | "paper" | "qr" | PrintText, string>;
export type PrintText = "footer" | "caption" | "free" | "check";

/** The page starts at this many cards a sheet, or at a whole strip. */
const PER_PAGE = 4;

export const SHORT_TEXTS: PrintText[] = ["caption", "free", "check"];

export const TEXT_LABELS: Record<PrintText, string> = {
  footer: "Pie: las reglas, el premio…",
  caption: "Encabezado",
  free: "En las casillas vacías",
  check: "Delante del código",
};

/** A game that is the organiser's own is headed by its title alone, and its blanks are plain. */
export function standardOptions(
  siteName: string,
  { shape, isOwn }: Pick<Game, "shape" | "isOwn">,
): PrintOptions {
  const { footer, free, check } = printWords;
  const words = isOwn ? { caption: "", free: "" } : { caption: siteName, free };
  const perPage = String(Math.max(PER_PAGE, SHAPES[shape].usualPerPage));
  return { perPage, paper: "a4", qr: "1", footer, ...words, check };
}

export const fromQuery = (query = ""): Partial<PrintOptions> =>
  Object.fromEntries(new URLSearchParams(query));

export const toQuery = (options: Partial<PrintOptions>): string => String(new URLSearchParams(options));

/** Those of `options` that say something else in `others`. */
export function differing(
  options: Partial<PrintOptions>,
  others: Record<string, string>,
): Partial<PrintOptions> {
  return Object.fromEntries(Object.entries(options).filter(([name, value]) => value !== others[name]));
}

/** Why the server would refuse these options, or nothing. It takes a standard text at any length. */
export function optionsFault(options: PrintOptions, standard: PrintOptions): string {
  for (const name of ["footer" as const, ...SHORT_TEXTS]) {
    const most = name === "footer" ? LIMITS.printFooterLength : LIMITS.printWordLength;
    const typed = length(clean(options[name]));
    if (options[name] !== standard[name] && typed > most)
      return `«${TEXT_LABELS[name]}» admite ${most} caracteres como mucho y tiene ${typed}.`;
  }
  return "";
}
