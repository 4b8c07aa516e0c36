// Makes the browser's Back close the dialog on top instead of leaving the page.
//
// Opening a dialog adds a spare entry to the history, with the same address. Closing it by other means leaves that
// entry, because history.back() is asynchronous and would race with whatever the page does next. So the next
// dialog uses the entry again, and a Back that finds no dialog to close goes back once more.

const SPARE = "dialog";
const UNDER_SPARE = "under-dialog";

const open: HTMLDialogElement[] = [];
let isOnSpare = history.state === SPARE;

function addSpareEntry() {
  if (isOnSpare) return;
  history.replaceState(UNDER_SPARE, "");
  history.pushState(SPARE, "");
  isOnSpare = true;
}

addEventListener("popstate", ({ state }) => {
  const hasLeftSpare = isOnSpare && state === UNDER_SPARE;
  isOnSpare = state === SPARE;
  if (!hasLeftSpare) return;
  if (open.length === 0) history.back();
  if (open.length > 1) addSpareEntry();
  open.at(-1)?.close();
});

/** Returns the function to call when the dialog has closed. */
export function closeOnBack(dialog: HTMLDialogElement) {
  open.push(dialog);
  addSpareEntry();
  return () => void open.splice(open.indexOf(dialog), 1);
}
