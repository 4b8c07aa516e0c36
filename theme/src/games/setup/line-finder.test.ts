import { expect, test } from "vitest";
import { citedLine, lineSpan } from "./line-finder";

test("a remark is about the first line that it cites", () => {
  const remarks = ["La línea 14 repite la 2.", "Las líneas 3 y 4 son notas.", "La lista tiene 3."];
  expect(remarks.map(citedLine)).toEqual([14, 3, 0]);
});

test("lines end wherever the server ends them", () => {
  const text = "uno\u2028dos\n\ntres";
  expect([1, 2, 3, 4].map((line) => text.slice(...lineSpan(text, line)))).toEqual(["uno", "dos", "", "tres"]);
});
