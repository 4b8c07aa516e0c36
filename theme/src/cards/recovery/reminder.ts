// When to remind a player of their card, and the iCalendar file (RFC 5545) that does it.

const DAY = 86_400_000;
const NOTICE = 4 * DAY;
const LENGTH = 15 * 60_000;
const LONGEST_LINE = 75; // In bytes.

export interface CalendarEvent {
  uid: string;
  title: string;
  description: string;
  url: string;
  start: number;
}

/** Four days before the deadline or, if that is less than a day from now, halfway to the deadline. */
export const reminderTime = (deadline: number, now: number) =>
  deadline - NOTICE > now + DAY ? deadline - NOTICE : now + (deadline - now) / 2;

export const calendarFile = ({ uid, title, description, url, start }: CalendarEvent, now: number) =>
  [
    "BEGIN:VCALENDAR",
    "VERSION:2.0",
    "PRODID:-//bingo//recordatorio//ES",
    "BEGIN:VEVENT",
    `UID:${uid}`,
    `DTSTAMP:${utc(now)}`,
    `DTSTART:${utc(start)}`,
    `DTEND:${utc(start + LENGTH)}`,
    "TRANSP:TRANSPARENT",
    `SUMMARY:${escaped(title)}`,
    `DESCRIPTION:${escaped(description)}`,
    `URL:${url}`,
    "BEGIN:VALARM",
    "ACTION:DISPLAY",
    "TRIGGER:PT0S",
    `DESCRIPTION:${escaped(title)}`,
    "END:VALARM",
    "END:VEVENT",
    "END:VCALENDAR",
  ]
    .map((line) => `${folded(line)}\r\n`)
    .join("");

/** For browsers that can't open a downloaded file, such as Chrome on an iPhone. Google reads all that is in it. */
export function googleCalendarLink({ title, description, start }: CalendarEvent) {
  const dates = `${utc(start)}/${utc(start + LENGTH)}`;
  const query = new URLSearchParams({ action: "TEMPLATE", text: title, dates, details: description });
  return `https://calendar.google.com/calendar/render?${query}`;
}

const utc = (time: number) => new Date(time).toISOString().replace(/[-:]|\.\d+/g, "");

const escaped = (text: string) => text.replace(/[\\;,]/g, "\\$&").replace(/\n/g, "\\n");

/** A long line goes on in the next, after a space. No character is split. */
function folded(line: string) {
  const encoder = new TextEncoder();
  const parts = [""];
  for (const character of line) {
    if (encoder.encode(parts[parts.length - 1] + character).length > LONGEST_LINE) parts.push(" ");
    parts[parts.length - 1] += character;
  }
  return parts.join("\r\n");
}
