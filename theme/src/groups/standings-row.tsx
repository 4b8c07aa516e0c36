// templates/groups/_rows.html draws the same row for a reader without JavaScript, and a test compares the two.

import type { ComponentChildren } from "preact";
import { SITUATIONS } from "../cards/rules/card";
import { counted } from "../shared/text";
import { duration } from "./race-text";
import type { Member } from "./standings";
import "./standings-row.css";

interface Props {
  member: Member;
  race: number;
  /** Makes the alias a button. */
  onOpen?(): void;
  children?: ComponentChildren;
}

export function StandingsRow({ member, race, onOpen, children }: Props) {
  const { cardId, shownAs, place, marked, bingoAt, racesWon, isOwner, isWinner } = member;
  const kinds = [isWinner && "won", place === null && "idle", cardId && "own"];
  const name = <bdi>{shownAs}</bdi>;
  return (
    <li class={kinds.filter(Boolean).join(" ")}>
      <span class="place">{place ?? "–"}</span>
      <span class="who">
        {onOpen ? (
          <button type="button" class="link" onClick={onOpen}>
            {name}
          </button>
        ) : (
          name
        )}
        {cardId && <Role name="tú" />}
        {isOwner && <Role name="administra" />}
        {racesWon.length > 0 && (
          <span class="wins">{` ★\u00a0${counted(racesWon.length, "victoria", "victorias")}`}</span>
        )}
      </span>
      <span class="pips" data-marked={bingoAt || isWinner ? SITUATIONS : marked} />
      <span class="score">{score(member, race)}</span>
      {children}
    </li>
  );
}

export function score(member: Member, race: number) {
  const { marked, lines, completedAt, annulled, expired, bingoAt, bingoSeconds, isWinner } = member;
  if (bingoAt || isWinner)
    return bingoSeconds === null ? "¡Bingo!" : `¡Bingo! · en ${duration(bingoSeconds)}`;
  const progress = annulled ? "Bingo anulado" : completedAt ? "¡Bingo!" : `${marked} de ${SITUATIONS}`;
  if (expired) return `${progress} · en reposo`;
  if (member.race < race) return `${progress} · fuera de carrera`;
  return completedAt ? progress : `${progress} · ${counted(lines, "línea", "líneas")}`;
}

const Role = ({ name }: { name: string }) => (
  <>
    {" "}
    <span class="role">{name}</span>
  </>
);
