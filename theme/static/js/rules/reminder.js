// When to remind a player of their card, and the iCalendar file (RFC 5545) that does it.

const DAY = 86_400_000;
const NOTICE = 4 * DAY;
const LONGEST_LINE = 75; // In bytes.

/**
 * A few days before the deadline or, nearer than that, halfway there.
 * @param {number} deadline
 * @param {number} now
 */
export const reminderTime = (deadline, now) =>
  deadline - NOTICE > now + DAY ? deadline - NOTICE : now + (deadline - now) / 2;

/**
 * @param {{uid: string, title: string, description: string, url: string, start: number}} event
 * @param {number} now
 */
export const calendarFile = ({ uid, title, description, url, start }, now) =>
  [
    "BEGIN:VCALENDAR",
    "VERSION:2.0",
    "PRODID:-//bingo//recordatorio//ES",
    "BEGIN:VEVENT",
    `UID:${uid}`,
    `DTSTAMP:${utc(now)}`,
    `DTSTART:${utc(start)}`,
    "DURATION:PT15M",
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

/** @param {number} time */
const utc = (time) => new Date(time).toISOString().replace(/[-:]|\.\d+/g, "");

/** @param {string} text */
const escaped = (text) => text.replace(/[\\;,]/g, "\\$&").replace(/\n/g, "\\n");

/** @param {string} line */
function folded(line) {
  const encoder = new TextEncoder();
  const parts = [""];
  for (const character of line) {
    if (encoder.encode(parts[parts.length - 1] + character).length > LONGEST_LINE) parts.push(" ");
    parts[parts.length - 1] += character;
  }
  return parts.join("\r\n");
}
