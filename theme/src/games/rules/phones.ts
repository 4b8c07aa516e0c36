// The organiser's side of cards on phones.

import { LIMITS } from "../../shared/limits";
import type { Game } from "./game";

const [USUAL_PHONES, FEWEST_PHONES] = [300, 10];

type Phones = Pick<Game, "phones" | "guests" | "placesLeft">;
type Capacity = Pick<Game, "tickets" | "freed" | "guests" | "bears" | "printed">;
export type Door = "off" | "open" | "full" | "closed";

export const hasPhones = ({ phones, guests }: Phones): boolean => Boolean(phones || guests);

export function doorOf({ phones, guests, placesLeft }: Phones): Door {
  if (!phones) return guests ? "closed" : "off";
  return placesLeft ? "open" : "full";
}

/** A ticket that its own guest voided goes on taking a place, until the organiser frees it. */
export const placesTaken = ({ tickets, freed }: Capacity): number => tickets - freed;

/** How many more different cards the list is sure to give. A long list sets no limit of its own. */
const spareCards = ({ bears, printed, guests }: Capacity): number =>
  bears < LIMITS.gameCards ? Math.max(0, bears - printed - guests) : Number.POSITIVE_INFINITY;

/** The highest value of `phones` that the game can take. */
export const mostPhones = (game: Capacity): number =>
  Math.min(LIMITS.gamePhones, placesTaken(game) + Math.max(FEWEST_PHONES, spareCards(game)));

/**
 * A value for `phones` that lets in the `room` people who are expected, so that nobody has to choose one.
 * If the organiser hasn't said how many, there are as many as paper cards.
 * A short list has few distinct cards, and half of those are kept for paper.
 */
export function phonesToAdmit(game: Capacity, room = game.printed): number {
  const spare = Math.max(FEWEST_PHONES, Math.floor(spareCards(game) / 2));
  return Math.min(LIMITS.gamePhones, placesTaken(game) + Math.min(spare, Math.max(USUAL_PHONES, 2 * room)));
}

/** The page that the room's QR code opens: straight to a card while there are any, and else the balls. */
export const guestPath = (game: Phones & Pick<Game, "id">): string =>
  doorOf(game) === "open" ? `/jugar#game=${game.id}` : `/p/${game.id}`;

/** Whether a card has a name that its guest typed, and that the organiser hasn't let through. */
export const isUnvetted = ({ claims }: Game, round: number, serial: number): boolean =>
  claims.some((claim) => claim.unvetted && claim.round === round && claim.serial === serial);

/** The game for the projector: its wins have only the names that the organiser has let through. */
export function withVettedNames(game: Game): Game {
  const unvetted = game.claims.filter((claim) => claim.unvetted);
  if (!unvetted.length) return game;
  const hidden = new Set(unvetted.map(({ round, serial }) => `${round}.${serial}`));
  const wins = game.wins.map((win) =>
    hidden.has(`${win.round}.${win.serial}`) ? { ...win, player: null } : win,
  );
  return { ...game, wins };
}
