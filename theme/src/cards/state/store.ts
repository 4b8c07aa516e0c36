// The cards that this device holds. Every change starts from the stored card, so tabs can share them.

import { batch } from "@preact/signals";
import { makeLasting } from "../../shared/other-tabs";
import * as storage from "../../shared/storage";
import { CELLS, CLEAN, type Mark, SITUATIONS } from "../rules/card";
import { type Card, shown } from "./card";
import type { Known, Local, SavedCard } from "./saved-card";
import type { OldCard, Step } from "./steps";

const PREFIX = "card.";
const CURRENT = "currentCardId";

/**
 * The server's fields are stored at the top level. A tab that is still open on an earlier release looks for them
 * there, and would deal a new card over the player's if it didn't find them.
 */
type Stored = Known & Omit<SavedCard, "known">;

export const toStored = ({ known, ...rest }: SavedCard): Stored => ({ ...known, ...rest });

type Id = string | null | undefined;

/** Oldest first. */
export const savedCards = () =>
  storage
    .keys(PREFIX)
    .flatMap((key) => read(key.slice(PREFIX.length)) ?? [])
    .sort((a, b) => Date.parse(a.known.createdAt) - Date.parse(b.known.createdAt));

/** Finds a card by its id, or by one that it had before it registered. */
export const savedCard = (id: Id): SavedCard | null =>
  (id && (read(id) ?? savedCards().find((saved) => saved.formerIds.includes(id)))) || null;

/** Oldest first, and discarded ones included. */
export const allCards = () => savedCards().map(shown);

export function cardById(id: Id): Card | null {
  const saved = savedCard(id);
  return saved && shown(saved);
}

/** With the secret that the device has for it now, in case its key has been replaced. */
export const asHeld = ({ cardId, secret }: OldCard) => ({
  cardId,
  secret: savedCard(cardId)?.secret ?? secret,
});

export function currentCard(): Card | null {
  const card = cardById(storage.read(CURRENT));
  return card?.discarded ? null : card;
}

export const setCurrent = (id: string) => storage.write(CURRENT, id);

export const put = (saved: SavedCard) => storage.writeJson(PREFIX + saved.known.id, toStored(saved));

export const remove = (id: string) => storage.write(PREFIX + id, null);

/** Does nothing if the card has gone. If the change gives it a new id, it is filed under that one. */
export function update(id: string, change: (saved: SavedCard) => SavedCard) {
  const before = savedCard(id);
  if (!before) return;
  const after = change(before);
  if (after === before) return;
  const oldId = before.known.id;
  if (after.known.id === oldId) return put(after);
  batch(() => {
    put({ ...after, formerIds: [...after.formerIds, oldId] });
    if (storage.read(CURRENT) === oldId) setCurrent(after.known.id);
    remove(oldId);
  });
}

/** For a change that the player has made, which another tab mustn't write over. */
export const edit = (id: string, change: (saved: SavedCard) => SavedCard) =>
  makeLasting((each) => update(id, each), change);

export const updatePending = (id: string, change: (pending: Step[]) => Step[]) =>
  update(id, (saved) => ({ ...saved, pending: change(saved.pending) }));

export const updateKnown = (id: string, fields: Partial<Known>) =>
  update(id, (saved) => ({ ...saved, known: { ...saved.known, ...fields } }));

export const updateLocal = (id: string, fields: Partial<Local>) =>
  update(id, (saved) => ({ ...saved, local: { ...saved.local, ...fields } }));

function read(id: string): SavedCard | null {
  const stored = storage.readJson<Stored>(PREFIX + id);
  if (stored?.id !== id || !isWhole(stored)) return null;
  const { secret, formerIds, trouble, pending, local, lastChanges, ...known } = stored;
  return { secret, formerIds, trouble, pending, local, lastChanges, known };
}

/** A damaged record is ignored, so that the player gets a new card instead of a broken page. */
function isWhole({
  cells,
  marks,
  sungMarks,
  createdAt,
  eventTitle,
  pending,
  formerIds,
  local,
  edits,
}: Stored) {
  const fitsCells = (list: Mark[]) =>
    Array.isArray(list) &&
    list.length === cells.length &&
    list.every((mark, cell) => mark === CLEAN || (cells[cell] && (mark === 1 || mark === 2)));
  return (
    [cells, pending, formerIds].every(Array.isArray) &&
    [local, edits, ...pending].every((each) => each?.constructor === Object) &&
    cells.every((cell) => cell === null || (typeof cell.id === "string" && typeof cell.text === "string")) &&
    // A called game's diploma may have another shape.
    (eventTitle !== null || (cells.length === CELLS && cells.filter(Boolean).length === SITUATIONS)) &&
    fitsCells(marks) &&
    (sungMarks === null || fitsCells(sungMarks)) &&
    Date.parse(createdAt) > 0
  );
}
