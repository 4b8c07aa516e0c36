// Madrid's calendar, whatever the device's time zone. Times are epoch milliseconds.
// bingo/rules/expiry.py is the server's twin.

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const timeZone = "Europe/Madrid";
const [MARCH, OCTOBER] = [2, 9];

/**
 * How far Madrid's clock is ahead of UTC, by the EU's rule. Asking Intl would load its time zones, which takes
 * longer than all else before the card shows.
 */
function offset(time: number) {
  const [summer, winter] = [MARCH, OCTOBER].map((month) => {
    const lastDay = new Date(Date.UTC(new Date(time).getUTCFullYear(), month, 31, 1));
    return lastDay.getTime() - lastDay.getUTCDay() * DAY;
  });
  return summer <= time && time < winter ? 2 * HOUR : HOUR;
}

/** The same time on Madrid's clock a month later, on the month's last day if that day is missing. */
export function cardExpiry(createdAt: number) {
  const clock = new Date(createdAt + offset(createdAt));
  const [year, month] = [clock.getUTCFullYear(), clock.getUTCMonth() + 1];
  const lastDay = new Date(Date.UTC(year, month + 1, 0)).getUTCDate();
  const target = clock.setUTCFullYear(year, month, Math.min(clock.getUTCDate(), lastDay));
  // The offset from before a change takes the first of a repeated hour, and moves a skipped hour on by one.
  const [before, after] = [offset(target - DAY), offset(target + DAY)];
  const changed = offset(target - before) !== before && offset(target - after) === after;
  return target - (changed ? after : before);
}

/** Midnights between now and the deadline: 0 on the day itself. */
export const daysLeft = (deadline: number, now: number) =>
  Math.floor((deadline + offset(deadline)) / DAY) - Math.floor((now + offset(now)) / DAY);

export const longDate = (time: number | string) =>
  new Date(time).toLocaleDateString("es-ES", { timeZone, dateStyle: "long" });

/** «25 de enero a las 9:05» */
export function dayAndHour(time: number) {
  const clock = new Date(time + offset(time));
  const day = new Date(time).toLocaleDateString("es-ES", { timeZone, day: "numeric", month: "long" });
  const [hour, minute] = [clock.getUTCHours(), String(clock.getUTCMinutes()).padStart(2, "0")];
  return `${day} a ${hour === 1 ? "la" : "las"} ${hour}:${minute}`;
}
