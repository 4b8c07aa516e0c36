// The board on a group's page: the top and the viewer's row, and the rest on request.

import { useRef, useState } from "preact/hooks";
import type { Summary } from "../../cards/state/group-notes";
import { counted } from "../../shared/text";
import { asOf, honours, tally, verdict } from "../race-text";
import { topRows } from "../standings";
import { LongList } from "./long-list";
import { Rows } from "./rows";
import { served } from "./served";
import { group, isGone, isStale, ownCard, summary, summaryTime } from "./state";

const ServedStandings = served("served-standings");

export function Board() {
  const section = useRef<HTMLElement>(null);
  const { memberCount, publicBoard } = group.value;
  const board = summary.value;
  if (isGone.value && !board) return null;

  function goToTop() {
    section.current?.focus({ preventScroll: true });
    section.current?.scrollIntoView();
  }

  return (
    <section class="sheet" id="board" tabindex={-1} ref={section}>
      <h2>
        Marcador <small id="count">{counted(board?.memberCount ?? memberCount, "miembro", "miembros")}</small>
      </h2>
      <p class="notice" id="age" role="status">
        {isStale.value && "No conseguimos poner al día el marcador. "}
        {(isStale.value || isGone.value) && asOf(summaryTime.value)}
      </p>
      {board ? <Race board={board} onResize={goToTop} /> : publicBoard && <ServedStandings />}
      {!board && !publicBoard && !ownCard.value && (
        <p class="hint" id="members-only">
          Secreto de sumario: solo lo ven los miembros.
        </p>
      )}
    </section>
  );
}

function Race({ board, onResize }: { board: Summary; onResize(): void }) {
  const [wantsWhole, setWantsWhole] = useState(new URLSearchParams(location.search).has("todos"));
  const top = topRows(board);
  const hasMore = !isGone.value && top.length < board.memberCount;
  const isWhole = hasMore && wantsWhole;

  function resize(event: Event) {
    event.preventDefault();
    setWantsWhole(!isWhole);
    onResize();
  }

  return (
    <>
      <p class="hint" id="tally">
        {tally(board)}
      </p>
      <p class="verdict" id="verdict" role="status">
        {verdict(board)}
      </p>
      {isWhole ? <LongList board={board} onTurn={onResize} /> : <Rows board={board} members={top} />}
      {board.race > 1 && board.honouredCount > 0 && (
        <p class="hint" id="honours">
          {honours(board)}
        </p>
      )}
      {hasMore && (
        <a class="button" id="whole-board" href="?todos" onClick={resize}>
          {isWhole ? "Ver solo los primeros" : `Ver los ${board.memberCount}`}
        </a>
      )}
    </>
  );
}
