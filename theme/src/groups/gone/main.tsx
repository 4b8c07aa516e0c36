// /g/{id} of a group that no longer exists. A former member gets the last standings that they saw.

import { groupNote } from "../../cards/state/group-notes";
import { migrateGroups } from "../../migrate/groups";
import { mount } from "../../shared/mount";
import { pageData } from "../../shared/page-data";
import { asOf, lastVerdict } from "../race-text";
import { topRows } from "../standings";
import { StandingsRow } from "../standings-row";

function LastBoard() {
  const note = groupNote(pageData<string>("group-id"));
  if (!note?.latest || !note.at) return null;
  const { name, latest, at } = note;
  return (
    <section class="sheet" id="board">
      <h2>
        El último marcador que viste de «<bdi>{name}</bdi>»
      </h2>
      <p class="hint" id="age">
        {asOf(at)}
      </p>
      <p class="verdict" id="verdict">
        {lastVerdict(latest)}
      </p>
      <ol class="ledger standings" id="standings">
        {topRows(latest).map((member) => (
          <StandingsRow key={member.memberId} member={member} race={latest.race} />
        ))}
      </ol>
    </section>
  );
}

migrateGroups();
mount("last-board", <LastBoard />);
