// The certificate for a card that expired: what was suffered, and what was spared.

import { deadlineOf } from "../cards/card.js";
import { site } from "../core/site.js";
import { longDate } from "../rules/calendar.js";
import { CAUSED, CLEAN, marked, SUFFERED } from "../rules/card.js";
import { FONTS, filled, newSheet, wording } from "./paper.js";

/** @import { Card } from "../cards/card.js" */

const NUMBERS = ["", "una", "dos", "tres", "cuatro", "cinco", "seis"];
const LIST = { middle: 865, heading: 66, line: 44 };

/** @param {Card} card */
export function mentionOf({ marks }) {
  const { none, few, most } = wording().consolation;
  return marked(marks) === 0 ? none : marked(marks) <= 3 ? few : most;
}

/**
 * @param {Card} card
 * @param {string} name
 */
export async function drawConsolation(card, name) {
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

  const parts = [
    { mark: SUFFERED, heading: words.suffered, ink: inks.red },
    { mark: CAUSED, heading: words.caused, ink: inks.orange },
    { mark: CLEAN, heading: words.spared, ink: inks.faded },
  ]
    .map((part) => ({
      ...part,
      cells: card.cells.filter((cell, at) => cell && card.marks[at] === part.mark),
    }))
    .filter((part) => part.cells.length > 0);
  let y =
    LIST.middle -
    (parts.length * LIST.heading + parts.flatMap((part) => part.cells).length * LIST.line) / 2 -
    20;
  for (const { heading, ink, cells } of parts) {
    y += LIST.heading;
    write(`— ${heading.toUpperCase()} —`, FONTS.bold(28), y, ink);
    for (const cell of cells) {
      y += LIST.line;
      write(cell?.text ?? "", FONTS.plain(37), y);
    }
  }

  stamp(words.stamp, 38, 1150);
  write(filled(dated, { date: longDate(deadlineOf(card)) }), FONTS.plain(28), 1232);
  write(`${words.note} ${new URL(site.url).host}`, FONTS.plain(26), 1268, inks.faded);
  return toPng();
}
