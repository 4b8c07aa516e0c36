import { expect, test } from "vitest";
import { calendarFile, reminderTime } from "./reminder";

const DAY = 86_400_000;

test.each([
  [30, 26],
  [6, 2],
  [5, 2.5],
  [2, 1],
])("with %s days left, the reminder comes in %s", (left, due) => {
  expect(reminderTime(left * DAY, 0)).toBe(due * DAY);
});

test("a phrase stays one field, in lines of at most 75 bytes that split no character", () => {
  const description = `a;b,c\\d\nEND:VEVENT ${"🔌ñ".repeat(40)}`;
  const file = calendarFile({ uid: "x", title: "t", description, url: "u", start: DAY }, 0);
  const lines = file.split("\r\n").map((line) => new TextEncoder().encode(line));
  expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(75);
  const unfolded = lines
    .map((line) => new TextDecoder().decode(line))
    .join("\n")
    .replaceAll("\n ", "");
  expect(unfolded).toContain(`\nDESCRIPTION:a\\;b\\,c\\\\d\\nEND:VEVENT ${"🔌ñ".repeat(40)}\n`);
  expect(unfolded).toContain("\nDTSTART:19700102T000000Z\n");
});
