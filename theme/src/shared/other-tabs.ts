// A tab in another process sees this one's writes a moment late. If it saves a record in that moment, it writes over
// what the user has just done here. So a record lists the last change that it has from each tab, and a tab makes its
// change again if it finds it missing.

import { randomId } from "./queue";

/** By tab, the number of its last change that the record has. */
export type SharedByTabs = { lastChanges?: Record<string, number> };

type Change<Saved> = (saved: Saved) => Saved;

const TAB = randomId();
const TABS_LISTED = 4;
const WATCHED_MS = 5000;

let made = 0;
let changes: { at: number; make(): void }[] = [];

/** Makes a user's change through `update`, and sees that it lasts. */
export function makeLasting<Saved extends SharedByTabs>(
  update: (change: Change<Saved>) => void,
  change: Change<Saved>,
) {
  const number = ++made;
  const make = () =>
    update((saved) => {
      const { [TAB]: last = 0, ...others } = saved.lastChanges ?? {};
      if (last >= number) return saved;
      const listed = Object.entries({ ...others, [TAB]: number }).slice(-TABS_LISTED);
      return { ...change(saved), lastChanges: Object.fromEntries(listed) };
    });
  changes.push({ at: performance.now(), make });
  makeMissing(); // The earlier ones too: a write can be here before its event.
}

function makeMissing() {
  changes = changes.filter(({ at }) => performance.now() - at < WATCHED_MS);
  for (const { make } of changes) make();
}

addEventListener("storage", ({ key }) => {
  if (key) makeMissing();
  else changes = []; // Storage has been cleared.
});
