// What a player can do to a card. Each move takes effect here at once; sync.js tells the server.

import * as clock from "../core/clock.js";
import * as storage from "../core/storage.js";
import { cardExpiry } from "../rules/calendar.js";
import { CELLS, CLEAN, deal } from "../rules/card.js";
import { canSing, isFrozen, isUntouched, make } from "./card.js";
import { seatFrom } from "./seat.js";
import * as cards from "./store.js";

/** @import { Mark, Situation } from "../rules/card.js" */
/** @import { Card } from "./card.js" */

const LONGEST_TRAIL = 50;

const randomId = () => Math.random().toString(36).slice(2, 8).padEnd(6, "0");

/**
 * Deals a card to play with.
 * @param {Situation[]} pool
 * @param {Card | null} [old] The card that it replaces, as the player saw it. That one hands on its seat and its
 * email, and is discarded unless it has a bingo. With none, the current card is only set aside.
 */
export function takeNewCard(pool, old = null) {
  const now = clock.now();
  const replaced = cards.get(old?.id);
  const card = make({
    id: `local-${randomId()}`,
    cells: deal(pool, Math.random),
    marks: Array(CELLS).fill(CLEAN),
    createdAt: new Date(now).toISOString(),
    expiresAt: new Date(cardExpiry(now)).toISOString(),
    edits: {},
    ...(replaced && { ...seatFrom(replaced), ...emailFrom(replaced) }),
  });
  cards.put(card, { play: true });
  if (old) discard(old);
  return card;
}

/** @param {Card} card */
const emailFrom = ({ id, secret, hasEmail, subscribed, inheritsEmail, erasure }) =>
  hasEmail &&
  erasure?.outcome !== "pending" && {
    hasEmail,
    subscribed,
    inheritsEmail: secret ? { cardId: id, secret } : inheritsEmail,
  };

/**
 * It goes only if the server holds nothing more of it than this. Giving up a card that looks expired consents
 * to losing nothing, since the device's clock may be wrong.
 * @param {Card} shown The card as the player saw it.
 */
export function discard(shown) {
  const { marks, group, hasEmail } = shown;
  const seen = isFrozen(shown)
    ? { marks: marks.map(() => /** @type {Mark} */ (CLEAN)), groupId: null, hasEmail }
    : { marks, groupId: group?.id ?? null, hasEmail };
  cards.update(shown.id, ({ secret, sungMarks }) =>
    sungMarks
      ? {}
      : { discarded: true, seen, rescued: false, ...(!secret && { replaces: null, inheritsEmail: null }) },
  );
}

/**
 * Makes a card the current one. The one before is set aside, or dropped if nobody could miss it.
 * @param {string} id
 */
export function play(id) {
  const [before, card] = [cards.current(), cards.get(id)];
  if (!card) return;
  cards.put({ ...card, offered: false, rescued: false }, { play: true });
  if (before && before.id !== card.id && isUntouched(before)) discard(before);
}

/**
 * @param {string} id
 * @param {number} index
 * @param {Mark} mark
 */
export function setMark(id, index, mark) {
  cards.update(id, (card) => ({
    marks: card.marks.map((old, at) => (at === index ? mark : old)),
    unsentMarks: { ...card.unsentMarks, [index]: mark },
    trails: withEdit(card, String(index)),
  }));
}

/**
 * Sings the bingo, if the card has one to sing.
 * @param {string} id
 */
export const sing = (id) => cards.update(id, sung);

/** @param {Card} card */
export const sung = (card) =>
  canSing(card) ? { sungMarks: card.marks, sungAt: new Date(clock.now()).toISOString() } : {};

/**
 * @param {string} id
 * @param {string | null} typed Null goes back to following the server.
 */
export const draftNick = (id, typed) => cards.update(id, () => ({ draftNick: typed, nickOverruled: false }));

/**
 * Publishes a name, which is remembered so as to offer it for the next diploma.
 * @param {string} id
 * @param {string} nick Already cleaned. Empty for none.
 */
export function setNick(id, nick) {
  storage.write("nick", nick || null);
  cards.update(id, (card) => ({
    unsentNick: nick,
    draftNick: null,
    nickOverruled: false,
    trails: withEdit(card, "nick"),
  }));
}

export const rememberedNick = () => storage.read("nick") ?? "";

/**
 * Takes the name, the email and the seat off a card, with all that could bring them back.
 * @param {string} id
 */
export function erase(id) {
  for (const key of ["nick", "alias"]) storage.write(key, null);
  cards.update(id, (card) => {
    const trails = withEdit({ ...card, edits: card.edits ?? {} }, "nick");
    const withdrawn = {
      unsentNick: null,
      draftNick: null,
      nickOverruled: false,
      replaces: null,
      inheritsEmail: null,
    };
    return { ...withdrawn, trails, erasure: { trail: trails.nick, outcome: "pending" } };
  });
}

/**
 * The card's trails after one more edit of a field. bingo/rules/edits.py says what the server does with them.
 * @param {Card} card
 * @param {string} field
 */
function withEdit({ edits, trails }, field) {
  if (!edits) return trails;
  const known = trails[field] ?? (field in edits ? [edits[field]] : []);
  return { ...trails, [field]: [...known, randomId()].slice(-LONGEST_TRAIL) };
}
