// Draws whichever of the solo page's dialogs is open.

import { useEffect } from "preact/hooks";
import { Boundary } from "../shared/boundary";
import { ConsolationDialog } from "./diploma/consolation-dialog";
import { DiplomaDialog } from "./diploma/diploma-dialog";
import { openSampleFromLinks, SampleDialog } from "./diploma/sample-dialog";
import { type CardDialog, closeDialog, openDialog, shownDialog } from "./open-dialog";
import { EraseDialog } from "./recovery/erase-dialog";
import { announceErasures } from "./recovery/erasing";
import { RecoverDialog } from "./recovery/recover-dialog";
import { ReminderDialog } from "./recovery/reminder-dialog";
import { SaveDialog } from "./recovery/save-dialog";
import { isFrozen, isRegistered } from "./state/card";
import { cardById } from "./state/store";

export function CardDialogs() {
  useEffect(openSampleFromLinks, []);
  useEffect(openFromAddress, []);
  useEffect(announceErasures, []);
  const dialog = shownDialog.value;
  // The key makes each opening start afresh, even if the same dialog was already open.
  return (
    dialog && (
      <Boundary key={dialog}>
        <Shown dialog={dialog} />
      </Boundary>
    )
  );
}

/** The privacy page links to /#borrar, and a group's page to /#recuperar. */
const LINKED: Record<string, CardDialog> = {
  "#borrar": { name: "erase" },
  "#recuperar": { name: "recover" },
};

function openFromAddress() {
  function open() {
    const dialog = LINKED[location.hash];
    if (!dialog) return;
    history.replaceState(history.state, "", location.pathname);
    openDialog(dialog);
  }
  open();
  addEventListener("hashchange", open);
  return () => removeEventListener("hashchange", open);
}

function Shown({ dialog }: { dialog: CardDialog }) {
  const content = contentOf(dialog);
  useEffect(() => {
    if (!content && shownDialog.value === dialog) closeDialog();
  });
  return content;
}

/** Null if the dialog makes no sense for its card as it is now. Another tab or device may have changed it. */
function contentOf(dialog: CardDialog) {
  const found = cardById(dialog.cardId);
  const card = found?.discarded ? null : found;
  switch (dialog.name) {
    case "diploma":
      return card?.sungMarks ? <DiplomaDialog card={card} withFanfare={dialog.withFanfare} /> : null;
    case "consolation":
      return card && isFrozen(card) ? <ConsolationDialog card={card} /> : null;
    case "reminder":
      return card && !card.sungMarks ? <ReminderDialog card={card} /> : null;
    case "save":
      return card && isRegistered(card) ? <SaveDialog card={card} /> : null;
    case "erase":
      return <EraseDialog firstId={card?.id} />;
    case "recover":
      return <RecoverDialog />;
    case "sample":
      return <SampleDialog />;
  }
}
