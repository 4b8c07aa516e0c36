// How a seat ended.

import { dropGroupNote, type GroupNote, isSeatElsewhere, type Summary } from "../../cards/state/group-notes";
import { asOf, ending, lastVerdict } from "../race-text";
import { GroupSheet } from "./group-sheet";

const PODIUM = 3;

export function FormerGroup({ note }: { note: GroupNote }) {
  const { id, name, latest, at } = note;
  const why = note.ending?.why;
  return (
    <GroupSheet kicker={isSeatElsewhere(note) ? "Tu grupo" : "Tu antiguo grupo"} name={name}>
      <p class="notice">{ending(note)}</p>
      {why === "gone" && latest && at && <p>{`${asOf(at)} ${lastVerdict(latest)}${podium(latest)}`}</p>}
      <div class="actions">
        <a class="button" href={`/g/${id}`}>
          {why === "gone" ? "Ver el último marcador" : "Ver el grupo"}
        </a>
        <button type="button" class="button" onClick={() => dropGroupNote(id)}>
          Quitar de aquí
        </button>
      </div>
    </GroupSheet>
  );
}

function podium({ members }: Summary) {
  const best = members
    .filter(({ place, marked, bingoAt }) => place && (marked || bingoAt))
    .slice(0, PODIUM)
    .map(({ shownAs, marked, bingoAt }) => `${shownAs}, con ${bingoAt ? "bingo" : marked}`);
  return best.length ? ` En cabeza: ${best.join("; ")}.` : "";
}
