// «Recordármelo»: an event for the player's own calendar, made on the device.

import { deadlineOf } from "../cards/card.js";
import { privatePath } from "../cards/links.js";
import * as cards from "../cards/store.js";
import * as clock from "../core/clock.js";
import { site } from "../core/site.js";
import { dayAndHour } from "../rules/calendar.js";
import { calendarFile, reminderTime } from "../rules/reminder.js";
import { openDialog } from "../ui/dialog.js";
import { byId, setText } from "../ui/dom.js";
import { saveFile } from "../ui/files.js";

const dialog = () => byId("reminder-dialog", HTMLDialogElement);
const withLink = () => byId("reminder-link", HTMLInputElement);

let shownId = "";

/** @param {string} id */
export function openReminder(id) {
  shownId = id;
  withLink().checked = false;
  setText(byId("reminder-status"), "");
  openDialog(dialog());
  draw();
}

export function startReminder() {
  cards.onChange(draw);
  byId("reminder-save").addEventListener("click", save);
}

function draw() {
  if (!dialog().open) return;
  const card = cards.get(shownId);
  if (!card || card.discarded || card.sungMarks) return dialog().close();
  const deadline = deadlineOf(card);
  setText(byId("reminder-deadline"), dayAndHour(deadline));
  setText(byId("reminder-time"), dayAndHour(reminderTime(deadline, clock.now())));
  byId("reminder-link-choice").hidden = !card.secret;
}

function save() {
  const card = cards.get(shownId);
  if (!card) return;
  const [now, deadline] = [clock.now(), deadlineOf(card)];
  const isPrivate = withLink().checked && card.secret !== null;
  const url = site.url + (isPrivate ? privatePath(card) : "/");
  const phrases = card.cells.flatMap((cell) => (cell ? `• ${cell.text}` : []));
  const description = [
    `Caduca el ${dayAndHour(deadline)} (hora peninsular). ¿Te ha pasado algo que no hayas marcado?`,
    phrases.join("\n"),
    isPrivate ? `Tu enlace privado. Quien lo tenga puede marcar y descartar tu cartón: ${url}` : url,
  ].join("\n\n");
  const event = {
    uid: `${card.id}@${new URL(site.url).hostname}`,
    title: `Tu cartón está a punto de caducar · ${site.name}`,
    start: reminderTime(deadline, now),
    description,
    url,
  };
  saveFile(new Blob([calendarFile(event, now)], { type: "text/calendar" }), "recordatorio-bingo.ics");
  if (isPrivate) cards.update(card.id, () => ({ linkShown: true }));
  setText(byId("reminder-status"), "Abre el archivo descargado para añadirlo a tu calendario.");
}
