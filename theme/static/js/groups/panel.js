// The game page's corner for groups: how each of this device's races is going, and a way to found one.

import * as notes from "../cards/group-notes.js";
import * as cards from "../cards/store.js";
import { onNews } from "../cards/sync.js";
import { poll } from "../core/poll.js";
import { marked } from "../rules/card.js";
import { byId, drawIfChanged } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { startFounding } from "./founding.js";
import { asMember, holder, startNoting } from "./seats.js";
import { formerSheet, sheet } from "./sheets.js";
import { recoverSpare } from "./sitting.js";
import { ending, news } from "./words.js";

/** @import { Card } from "../cards/card.js" */
/** @import { Note } from "../cards/group-notes.js" */

// Slow, since following the card already brings word of a win, a new race or a removal.
const PACE = { fastest: 60_000, slowest: 600_000 };

/** @type {Map<string, ReturnType<typeof asMember>>} */
const readers = new Map();
/** @type {Set<string>} The groups whose last reading failed. */
const stale = new Set();
let refresh = async () => {};

export function startGroupPanel() {
  startNoting();
  startFounding();
  refresh = poll(lookAtAll, PACE).now;
  let known = "";
  function follow() {
    draw();
    // The server's side of each seat: when that changes, so has its board.
    const seats = JSON.stringify(notes.all().map(({ id }) => delivered(holder(id))));
    if (seats === known) return;
    known = seats;
    refresh();
  }
  onNews(follow);
  follow();
  recoverSpare().catch(() => {}); // Founding or joining tries again.
}

/** @param {Card | null} card */
const delivered = (card) =>
  card && [
    card.id,
    card.replaces,
    card.completedAt,
    [card.group?.race, card.group?.raceWon, card.group?.annulled],
    marked(card.marks.filter((_, index) => !(index in card.unsentMarks))),
  ];

async function lookAtAll() {
  const results = await Promise.allSettled(notes.all().map(lookAt));
  draw();
  for (const result of results) if (result.status === "rejected") throw result.reason;
  return results.some((result) => result.status === "fulfilled" && result.value);
}

/** @param {Note} before */
async function lookAt(before) {
  const read = readers.get(before.id) ?? asMember(before.id);
  readers.set(before.id, read);
  await read().catch((error) => {
    stale.add(before.id);
    throw error;
  });
  stale.delete(before.id);
  const note = notes.get(before.id);
  // The panel may be out of view.
  const [headline] = news(before.latest, note?.latest).filter(({ kind }) => kind !== "progress");
  const told = note?.ending && !before.ending ? ending(note) : headline?.text;
  if (told && !document.querySelector("dialog[open]")) toast(`«${before.name}». ${told}`);
  return JSON.stringify(before.latest) !== JSON.stringify(note?.latest);
}

function draw() {
  const current = cards.current();
  /** @param {Note} note */
  const rank = ({ id, ending }) => (ending ? 1 : id === current?.group?.id ? 0 : 2);
  const listed = notes.all().sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name));
  byId("no-group").toggleAttribute(
    "data-seated",
    listed.some(({ ending }) => !ending),
  );
  byId("own-group").hidden = listed.length === 0;
  const sheets = listed.map((note) =>
    note.ending ? formerSheet(note) : sheet(note, stale.has(note.id), refresh),
  );
  const state = [
    sheets.map((each) => each.outerHTML),
    listed.map(({ latest }) => [latest?.race, latest?.wonAt]),
  ];
  const hadFocus = byId("own-group").contains(document.activeElement);
  drawIfChanged(byId("own-group"), state, () => sheets);
  if (hadFocus && document.activeElement === document.body) byId("own-group").focus({ preventScroll: true });
}
