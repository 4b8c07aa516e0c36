// «Recordarme el plazo»: an event for the player's own calendar, made on the device.

import { useState } from "preact/hooks";
import { dayAndHour } from "../../shared/calendar";
import * as clock from "../../shared/clock";
import { Dialog } from "../../shared/dialog";
import { saveFile } from "../../shared/files";
import { site } from "../../shared/site";
import { Feedback } from "../feedback";
import { closeDialog } from "../open-dialog";
import { noteLinkShown } from "../state/actions";
import { type Card, deadlineOf } from "../state/card";
import { privatePath } from "../state/links";
import { type CalendarEvent, calendarFile, googleCalendarLink, reminderTime } from "./reminder";
import "./recovery.css";

export function ReminderDialog({ card }: { card: Card }) {
  const [withLink, setWithLink] = useState(false);
  const [status, setStatus] = useState("");
  const deadline = deadlineOf(card);

  function save() {
    const file = calendarFile(reminderFor(card, withLink), clock.now());
    saveFile(new Blob([file], { type: "text/calendar" }), "recordatorio-bingo.ics");
    if (withLink) noteLinkShown(card.id);
    setStatus("Abre el archivo descargado para añadirlo a tu calendario. Si no se abre, usa el otro botón.");
  }

  return (
    <Dialog id="reminder-dialog" title="Recordarme el plazo" focusTitle onClose={closeDialog}>
      <p>
        Tu cartón caduca el {dayAndHour(deadline)}, hora peninsular. Tu calendario puede avisarte el{" "}
        <b>{dayAndHour(reminderTime(deadline, clock.now()))}</b>.
      </p>
      {card.secret && (
        <label class="choice" id="reminder-link-choice">
          <input
            type="checkbox"
            id="reminder-link"
            checked={withLink}
            onChange={(event) => setWithLink(event.currentTarget.checked)}
          />
          <span>
            <b>Incluir mi enlace privado</b>, por si este navegador olvida el cartón. Quien vea tu calendario
            podrá quedarse con tu cartón.
          </span>
        </label>
      )}
      <div class="actions">
        <button type="button" class="button primary" id="reminder-save" onClick={save}>
          Añadir a mi calendario
        </button>
        <a
          class="button"
          id="reminder-google"
          href={googleCalendarLink(reminderFor(card, false))}
          target="_blank"
          rel="noopener"
        >
          Google Calendar{withLink && ", sin el enlace"}
        </a>
      </div>
      <Feedback id="reminder-status" text={status} />
    </Dialog>
  );
}

function reminderFor(card: Card, withLink: boolean): CalendarEvent {
  const [now, deadline] = [clock.now(), deadlineOf(card)];
  const url = site.url + (withLink ? privatePath(card) : "/");
  const description = [
    `Caduca el ${dayAndHour(deadline)} (hora peninsular). ¿Te ha pasado algo que no hayas marcado?`,
    card.cells.flatMap((cell) => (cell ? `• ${cell.text}` : [])).join("\n"),
    withLink ? `Tu enlace privado. Quien lo tenga puede quedarse con tu cartón: ${url}` : url,
  ].join("\n\n");
  return {
    uid: `${card.id}@${new URL(site.url).hostname}`,
    title: `Tu cartón está a punto de caducar · ${site.name}`,
    start: reminderTime(deadline, now),
    description,
    url,
  };
}
