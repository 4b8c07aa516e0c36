import { expect, test } from "vitest";
import { dayName, monthName, percent, placeOf, ranking } from "./figures";

const trouble = (id: string, dealt: number, suffered: number, caused = 0, retired = false) => ({
  id,
  text: id,
  dealt,
  suffered,
  caused,
  retired,
});

test("the ranking goes by share, leaves the retired out, and gives a tie one place", () => {
  const ranked = ranking([
    trouble("a", 100, 50),
    trouble("b", 40, 10, 10),
    trouble("gone", 10, 10, 0, true),
    trouble("c", 10, 9),
    trouble("d", 40, 5),
  ]);
  expect(ranked.map((each) => [placeOf(each, ranked), each.id, percent(each)])).toEqual([
    [1, "c", 90],
    [2, "a", 50],
    [2, "b", 50],
    [4, "d", 13],
  ]);
});

test("months and days are Madrid's", () => {
  expect([monthName("2027-01"), dayName("2026-12-31T23:30:00Z")]).toEqual(["Enero de 2027", "1 de enero"]);
});
