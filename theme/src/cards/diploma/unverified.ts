// The diploma for a bingo that the server can't vouch for: plainer, and stamped as unverified.

import { longDate } from "../../shared/calendar";
import { filled, wording } from "../page-words";
import type { Card } from "../state/card";
import { nickOf, titleOf } from "./heading";
import { FONTS, newSheet } from "./paper";

export async function drawUnverified(card: Card) {
  const { write, stamp, toPng, inks } = await newSheet(1080, 1350);
  const words = wording();
  write(words.headline, FONTS.slab(190), 340, inks.red);
  write(nickOf(card) || words.anonymous, FONTS.bold(nickOf(card) ? 92 : 54), 520);
  write(words.unverified.merits, FONTS.formal(32), 610);
  write(titleOf(card), FONTS.slab(80), 730, inks.red);
  write(words.citations[titleOf(card)], FONTS.formal(30), 805);
  stamp(words.unverified.stamp, 72, 985);
  write(filled(words.dated, { date: longDate(card.sungAt ?? card.createdAt) }), FONTS.plain(34), 1185);
  write(words.unverified.note, FONTS.plain(34), 1235);
  return toPng();
}
