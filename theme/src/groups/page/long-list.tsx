// The whole board, a page at a time.

import { useSignal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { Summary } from "../../cards/state/group-notes";
import { explain, watch } from "../../shared/api";
import { ErrorText } from "../../shared/form";
import { poll } from "../../shared/poll";
import { type Member, pollInterval, type Standings, topRows } from "../standings";
import { Rows } from "./rows";
import { changes, group, ownCard } from "./state";

const [SHORT_PAGE, PAGE] = [50, 500];
/** A long page costs the server this many times what the top does, so it is read as much less often. */
const COST = 5;

export function LongList({ board, onTurn }: { board: Summary; onTurn(): void }) {
  const [offset, setOffset] = useState(0);
  const [typed, setTyped] = useState("");
  const { members, error } = usePage(offset, board.memberCount <= SHORT_PAGE ? SHORT_PAGE : PAGE);
  const isPaged = board.memberCount > PAGE || offset > 0;
  const sought = isPaged ? "" : folded(typed.trim());
  const found = (members ?? topRows(board)).filter(({ shownAs }) => folded(shownAs).includes(sought));
  const turn = (by: number) => () => {
    setOffset(offset + by);
    onTurn();
  };
  return (
    <>
      {!isPaged && (
        <div class="field">
          <label for="member-search">Buscar a alguien</label>
          <input
            id="member-search"
            type="search"
            autocomplete="off"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </div>
      )}
      <ErrorText text={error} />
      <Rows board={board} members={found} isLong />
      {sought && members && found.length === 0 && (
        <p class="hint" id="nobody-found">
          Nadie se llama así.
        </p>
      )}
      {isPaged && (
        <div class="actions" id="board-pages">
          <button type="button" class="button" disabled={offset === 0} onClick={turn(-PAGE)}>
            Anteriores
          </button>
          <button
            type="button"
            class="button"
            disabled={offset + PAGE >= board.memberCount}
            onClick={turn(PAGE)}
          >
            Siguientes
          </button>
        </div>
      )}
    </>
  );
}

/** Follows a page of the board for as long as it is shown. */
function usePage(offset: number, top: number) {
  const page = useSignal<{ members: Member[] | null; error: string }>({ members: null, error: "" });
  useEffect(() => {
    const read = watch<Standings>();
    let isShown = true;
    const look = async () => {
      const card = ownCard.value;
      const url = `/api/groups/${group.value.id}/standings?top=${top}&offset=${offset}`;
      const before = page.value;
      try {
        const { members } = await (card
          ? read(`${url}&card=${card.id}`, { secret: card.secret })
          : read(url));
        if (isShown) page.value = { members, error: "" };
      } catch (error) {
        if (isShown) page.value = { ...before, error: explain(error) };
        throw error;
      }
      return JSON.stringify(page.value) !== JSON.stringify(before);
    };
    const polling = poll(look, { atLeast: () => COST * pollInterval(group.value.memberCount) });
    const unsubscribe = changes.subscribe(polling.now);
    return () => {
      isShown = false;
      unsubscribe();
      polling.stop();
    };
  }, [offset, top, page]);
  return page.value;
}

/** Without accents or capitals. */
const folded = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
