// How the race is going in a group where this device has a seat.

import { Fragment } from "preact";
import { describe } from "../../cards/held-text";
import { play } from "../../cards/state/actions";
import { type Card, deadlineOf } from "../../cards/state/card";
import { type GroupNote, type Summary, updateGroupNote } from "../../cards/state/group-notes";
import { currentCard } from "../../cards/state/store";
import { dayAndHour } from "../../shared/calendar";
import { toast } from "../../shared/toast";
import { NextStep } from "../next-step";
import { asOf, leader, MOVING, news, ownPlace } from "../race-text";
import { holder, isResting } from "../seats";
import { isStale } from "./following";
import { GroupSheet } from "./group-sheet";

export function OwnGroup({ note, refresh }: { note: GroupNote; refresh(): unknown }) {
  const { id, latest, at } = note;
  const card = holder(id);
  const shown = { groupId: id, refresh, showCard };
  const summary = card && !card.seatComesFrom ? latest : undefined;
  const aside = card?.id === currentCard()?.id ? null : card;
  return (
    <GroupSheet
      kicker={`Tu grupo${latest && latest.race > 1 ? ` · carrera ${latest.race}` : ""}`}
      name={note.name}
    >
      <News note={note} />
      {card?.seatComesFrom && <p class="notice">{MOVING}</p>}
      <Facts
        facts={{
          "Juegas como": latest?.you?.shownAs ?? note.alias,
          ...(summary && raceFacts(summary)),
          "Tu cartón": card ? cardDeadline(card) : "",
          "Juegas con": aside ? `El ${describe(aside)}` : "",
        }}
      />
      {summary && <NextStep shown={shown} summary={summary} />}
      <div class="actions">
        <a class="button" href={`/g/${id}`}>
          Ver el marcador
        </a>
        {aside && !aside.sungMarks && !isResting(aside) && (
          <button type="button" class="button" onClick={() => resume(aside)}>
            Jugar con ese cartón
          </button>
        )}
      </div>
      {at && (
        <p class="hint board-age">
          {isStale.value[id] && "Sin noticias del servidor. "}
          {asOf(at)}
        </p>
      )}
    </GroupSheet>
  );
}

function News({ note: { id, seen, latest } }: { note: GroupNote }) {
  const told = news(seen, latest).filter(({ kind }) => kind !== "race"); // The next step tells of a new race.
  if (told.length === 0) return null;
  return (
    <p class="notice">
      Novedades: {told.map(({ text }) => text).join(" ")}{" "}
      <button type="button" class="link" onClick={() => updateGroupNote(id, () => ({ seen: latest }))}>
        Entendido
      </button>
    </p>
  );
}

/** An empty fact is left out. */
const Facts = ({ facts }: { facts: Record<string, string> }) => (
  <dl class="facts">
    {Object.entries(facts)
      .filter(([, fact]) => fact)
      .map(([term, fact]) => (
        <Fragment key={term}>
          <dt>{term}</dt>
          <dd>{fact}</dd>
        </Fragment>
      ))}
  </dl>
);

const raceFacts = (summary: Summary) => ({
  "Tu puesto": ownPlace(summary),
  "En cabeza": !summary.wonAt && summary.memberCount > 1 ? leader(summary) : "",
  "Ha ganado":
    summary.wonAt && !summary.you?.isWinner ? (summary.winnerAlias ?? "Alguien que ya no está") : "",
});

const cardDeadline = (card: Card) =>
  card.sungMarks || !card.secret || isResting(card) ? "" : `Hasta el ${dayAndHour(deadlineOf(card))}`;

function showCard() {
  toast("Cartón nuevo. Tienes un mes.");
  focusCard();
}

function resume(card: Card) {
  play(card.id);
  focusCard();
}

const focusCard = () => document.getElementById("card")?.focus();
