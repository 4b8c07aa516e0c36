// A group's standings, and the part of them that is shown first and remembered.

/**
 * @typedef {object} Member
 * @property {string} cardId
 * @property {string} alias
 * @property {string} shownAs
 * @property {number | null} place
 * @property {number} marked
 * @property {number} lines
 * @property {string | null} completedAt
 * @property {string | null} expiresAt
 * @property {number} race
 * @property {boolean} annulled
 * @property {number[]} racesWon
 *
 * @typedef {object} Standings
 * @property {number} race
 * @property {"open" | "password"} joinPolicy
 * @property {string | null} wonAt
 * @property {string | null} winnerCardId
 * @property {string | null} winnerAlias
 * @property {string | null} anyoneMayStartAt
 * @property {string} ownerCardId
 * @property {string | null} heirCardId
 * @property {Member[]} members
 *
 * @typedef {object} Viewpoint
 * @property {number} count
 * @property {Member | null} own
 * @property {number} leaders How many share the best place.
 * @property {string} ownerName
 * @property {string | null} heirName
 *
 * @typedef {Standings & Viewpoint} Summary Its `members` are only the top and the viewer's own row.
 */

// bingo/web/routes/group_page.py cuts a board in the same place.
const [SHORT_BOARD, TOP] = [10, 5];

/**
 * @param {Standings} standings
 * @param {string} [ownId]
 * @returns {Summary}
 */
export function summarise(standings, ownId) {
  const { members, ownerCardId, heirCardId } = standings;
  const find = (/** @type {string | null | undefined} */ id) => members.find(({ cardId }) => cardId === id);
  return {
    ...standings,
    members: members.filter(
      ({ cardId }, index) => members.length <= SHORT_BOARD || index < TOP || cardId === ownId,
    ),
    count: members.length,
    own: find(ownId) ?? null,
    leaders: members.filter(({ place }) => place !== null && place === members[0].place).length,
    ownerName: find(ownerCardId)?.shownAs ?? "",
    heirName: find(heirCardId)?.shownAs ?? null,
  };
}

/** @param {Summary} summary */
export const presides = ({ own, ownerCardId }) => own?.cardId === ownerCardId;

/** @param {Summary} summary */
export const hasWon = ({ own, race }) => Boolean(own?.racesWon.includes(race));
