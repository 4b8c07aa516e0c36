// The diploma for a bingo that the server can't vouch for: plainer, and stamped as unverified.

import { longDate } from "../../shared/calendar";
import { filled, wording } from "../page-words";
import type { Card } from "../state/card";
import { nickOf, titleOf } from "./heading";
import { FONTS, newSheet } from "./paper";

export async function drawUnverified(card: Card) {
  const { write, stamp, toPng, inks } = await newSheet(1200, 900);
  const words = wording();
  write(words.headline, FONTS.slab(120), 245, inks.red);
  write(nickOf(card) || words.anonymous, FONTS.bold(64), 365);
  write(words.unverified.merits, FONTS.formal(34), 430);
  write(titleOf(card), FONTS.slab(64), 520);
  write(words.citations[titleOf(card)], FONTS.formal(30), 575);
  stamp(words.unverified.stamp, 54, 675);
  write(filled(words.dated, { date: longDate(card.sungAt ?? card.createdAt) }), FONTS.plain(30), 775);
  write(words.unverified.note, FONTS.plain(30), 815);
  return toPng();
}
