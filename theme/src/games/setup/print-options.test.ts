import { expect, test } from "vitest";
import { differing, fromQuery, optionsFault, standardOptions, toQuery } from "./print-options";

const game = { shape: "3x4", isOwn: false } as const;
const standard = standardOptions("El Bingo del Cargador", game);

test("only what differs from the standard is kept, a blank text included", () => {
  const chosen = { ...standard, ...fromQuery("footer=&paper=letter&qr=1") };
  expect(toQuery(differing(chosen, standard))).toBe("paper=letter&footer=");
});

test("a text is measured as the server measures it", () => {
  expect(optionsFault({ ...standard, free: ` ${"🔌".repeat(30)} ` }, standard)).toBe("");
  expect(optionsFault({ ...standard, free: "x".repeat(31) }, standard)).toBe(
    "«En las casillas vacías» admite 30 caracteres como mucho y tiene 31.",
  );
});

test("the site's own name is a fit heading at any length", () => {
  const long = standardOptions("W".repeat(40), game);
  expect(optionsFault(long, long)).toBe("");
});

test("a 90-ball game prints a strip on each page, with no word of the site's", () => {
  const numbers = standardOptions("El Bingo del Cargador", { shape: "3x9", isOwn: true });
  expect(differing(numbers, standard)).toEqual({ perPage: "6", caption: "", free: "" });
});
