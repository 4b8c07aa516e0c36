// The solo page's corner for groups: how each of this device's races is going, and a way to found one.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type GroupNote, groupNotes } from "../../cards/state/group-notes";
import { currentCard } from "../../cards/state/store";
import { Boundary } from "../../shared/boundary";
import { startFollowingGroups } from "./following";
import { FormerGroup } from "./former-group";
import { FoundingDialog } from "./founding-dialog";
import { OwnGroup } from "./own-group";
import "./panel.css";

export function GroupPanel() {
  const [refresh] = useState(startFollowingGroups);
  const isFounding = useSignal(false);
  const setFounding = (value: boolean) => () => {
    isFounding.value = value;
  };
  const currentGroupId = currentCard()?.group?.id;
  const rank = ({ id, ending }: GroupNote) => (ending ? 1 : id === currentGroupId ? 0 : 2);
  const notes = groupNotes().sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name));
  return (
    <>
      <div id="own-group" ref={useKeptFocus()} tabindex={-1} hidden={notes.length === 0}>
        {notes.map((note) => (
          <Boundary key={note.id}>
            {note.ending ? <FormerGroup note={note} /> : <OwnGroup note={note} refresh={refresh} />}
          </Boundary>
        ))}
      </div>
      <section class="sheet" id="no-group">
        {notes.every(({ ending }) => ending) && (
          <>
            <h2>Mal de muchos</h2>
            <p>Monta un grupo, pasa el enlace y a ver quién canta bingo antes.</p>
          </>
        )}
        <div class="actions">
          <button type="button" class="button" id="new-group" onClick={setFounding(true)}>
            Crear un grupo
          </button>
        </div>
      </section>
      <Boundary>{isFounding.value && <FoundingDialog onClose={setFounding(false)} />}</Boundary>
    </>
  );
}

/** A ref for a box that takes the focus when the button inside it that had the focus goes away. */
function useKeptFocus() {
  const box = useRef<HTMLDivElement>(null);
  const hadFocus = box.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body) box.current?.focus({ preventScroll: true });
  });
  return box;
}
