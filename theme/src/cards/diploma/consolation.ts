// The certificate for a card that expired: what was suffered, and what was spared.

import { longDate } from "../../shared/calendar";
import { site } from "../../shared/site";
import { filled, wording } from "../page-words";
import { CAUSED, CLEAN, marked, SUFFERED } from "../rules/card";
import { type Card, deadlineOf } from "../state/card";
import { FONTS, newSheet } from "./paper";

const NUMBERS = ["", "una", "dos", "tres", "cuatro", "cinco", "seis"];
/** The list of situations is centred on `middle`. The other two are heights. */
const LIST = { middle: 845, heading: 66, line: 44 };

export function mentionOf({ marks }: Card) {
  const { none, few, most } = wording().consolation;
  if (marked(marks) === 0) return none;
  return marked(marks) <= 3 ? few : most;
}

export async function drawConsolation(card: Card, name: string) {
  const { write, stamp, toPng, inks } = await newSheet(1080, 1350);
  const { consolation: words, anonymous, opening, dated } = wording();
  const count = marked(card.marks);
  const howMany = `${NUMBERS[count]} ${count === 1 ? "desgracia" : "desgracias"}`;
  write(words.headline, FONTS.slab(124), 245, inks.red);
  write(opening, FONTS.formal(31), 320);
  write(name || anonymous, FONTS.bold(name ? 68 : 54), 400);
  write(count ? filled(words.merits, { marked: howMany }) : words.unscathed, FONTS.formal(31), 465);
  write(words.conferral, FONTS.formal(31), 508);
  write(mentionOf(card), FONTS.slab(62), 595, inks.red);

  const phrasesWith = (mark: number) =>
    card.cells.flatMap((cell, index) => (cell && card.marks[index] === mark ? cell.text : []));
  const parts = [
    { heading: words.suffered, ink: inks.red, phrases: phrasesWith(SUFFERED) },
    { heading: words.caused, ink: inks.orange, phrases: phrasesWith(CAUSED) },
    { heading: words.spared, ink: inks.faded, phrases: phrasesWith(CLEAN) },
  ].filter(({ phrases }) => phrases.length > 0);
  const height = parts.reduce((sum, { phrases }) => sum + LIST.heading + phrases.length * LIST.line, 0);
  let y = LIST.middle - height / 2;
  for (const { heading, ink, phrases } of parts) {
    y += LIST.heading;
    write(`— ${heading.toUpperCase()} —`, FONTS.bold(28), y, ink);
    for (const phrase of phrases) {
      y += LIST.line;
      write(phrase, FONTS.plain(37), y);
    }
  }

  stamp(words.stamp, 38, 1150);
  write(filled(dated, { date: longDate(deadlineOf(card)) }), FONTS.plain(28), 1232);
  write(`${words.note} ${new URL(site.url).host}`, FONTS.plain(26), 1268, inks.faded);
  return toPng();
}
