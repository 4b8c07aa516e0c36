// Rows of the board. A tap on one shows that member's squares.

import { useState } from "preact/hooks";
import type { Summary } from "../../cards/state/group-notes";
import type { Member } from "../standings";
import { StandingsRow } from "../standings-row";
import { offerToRemove } from "./owner-offers";
import { SquaresDialog } from "./squares-dialog";
import { isOwner } from "./state";

export function Rows({ board, members, isLong }: { board: Summary; members: Member[]; isLong?: boolean }) {
  const [opened, setOpened] = useState<Member | null>(null);
  return (
    <>
      <ol class={`ledger standings${isLong ? " long-list" : ""}`} id="standings">
        {members.map((member) => (
          <StandingsRow
            key={member.memberId}
            member={member}
            race={board.race}
            onOpen={() => setOpened(member)}
          >
            {isOwner.value && !member.cardId && (
              <button
                type="button"
                class="link"
                aria-label={`Expulsar a ${member.shownAs}`}
                onClick={() => offerToRemove(board, [member])}
              >
                Expulsar
              </button>
            )}
          </StandingsRow>
        ))}
      </ol>
      {opened && <SquaresDialog member={opened} onClose={() => setOpened(null)} />}
    </>
  );
}
