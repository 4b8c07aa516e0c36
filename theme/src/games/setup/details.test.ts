import { expect, test } from "vitest";
import { changesFor, detailsOf, stillEdited } from "./details";

const game: Parameters<typeof detailsOf>[0] = {
  title: "Cena",
  sponsor: null,
  figure: null,
  prizes: ["line", "bingo"],
  prizeNames: { bingo: "Un jamón" },
};

test("only what was edited is sent", () => {
  expect(JSON.stringify(changesFor(game, { sponsor: "Bar Sol" }))).toBe('{"sponsor":"Bar Sol"}');
});

test("naming one prize keeps the names of the others", () => {
  expect(changesFor(game, { line: "Un queso" }).prizeNames).toEqual({
    line: "Un queso",
    twoLines: "",
    figure: "",
    bingo: "Un jamón",
  });
});

test("a field that is put back as it was follows the game again", () => {
  const edits = stillEdited(
    { title: "Cena", prizes: ["line", "bingo"], sponsor: "Bar Sol" },
    detailsOf(game),
  );
  expect(edits).toEqual({ sponsor: "Bar Sol" });
});
