// The organiser's side of cards on phones. Pure.

/** @import {Game} from "./game.js" */

const [MAX_PHONES, USUAL_PHONES, FEWEST_PHONES] = [2000, 300, 10];

/** @param {Game} game */
export const hasPhones = ({ phones, tickets }) => Boolean(phones || tickets);

/**
 * @param {Game} game
 * @returns {"off" | "open" | "full" | "closed"}
 */
export function doorOf({ phones = 0, tickets = 0 }) {
  if (!phones) return tickets ? "closed" : "off";
  return tickets < phones ? "open" : "full";
}

/**
 * The `phones` that lets a room in, so that nobody has to choose a number. A short list keeps half for paper.
 * @param {Game} game
 * @param {number} [room] How many people are expected.
 */
export function phonesToAdmit({ tickets = 0, bears, printed }, room = 0) {
  const spare = Math.max(FEWEST_PHONES, Math.floor((bears - printed - tickets) / 2));
  return Math.min(MAX_PHONES, tickets + Math.min(spare, Math.max(USUAL_PHONES, 2 * room)));
}

/**
 * The page that the room's QR code opens.
 * @param {Game} game
 */
export const guestPath = (game) => (hasPhones(game) ? `/jugar#game=${game.id}` : `/p/${game.id}`);

/** @type {(game: Game, round: number, serial: number) => boolean} Whether a guest's name awaits the organiser. */
export const isUnvetted = ({ claims }, round, serial) =>
  claims.some((claim) => claim.unvetted && claim.round === round && claim.serial === serial);

/**
 * The game without the names that guests have typed and nobody has let through.
 * @param {Game} game
 * @returns {Game}
 */
export function fitForTheHall(game) {
  const hidden = new Set(
    game.claims.flatMap(({ unvetted, round, serial }) => (unvetted ? `${round}.${serial}` : [])),
  );
  const wins = game.wins.map((win) =>
    hidden.has(`${win.round}.${win.serial}`) ? { ...win, player: null } : win,
  );
  return { ...game, wins };
}
