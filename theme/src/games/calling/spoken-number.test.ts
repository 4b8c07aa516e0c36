import { expect, test } from "vitest";
import { spokenNumber } from "./spoken-number";

test.each([
  [7, "el siete"],
  [10, "diez: uno, cero"],
  [22, "veintidós: dos, dos"],
  [29, "veintinueve: dos, nueve"],
  [30, "treinta: tres, cero"],
  [37, "treinta y siete: tres, siete"],
  [90, "noventa: nueve, cero"],
])("%i is «%s»", (number, words) => expect(spokenNumber(number)).toBe(words));
