// All that the hall's screen draws from. It holds no key and no card's label.

import type { Game, Prize } from "../rules/game";

/** Its wins carry only the names that the organiser has let through. */
export type ScreenGame = Pick<
  Game,
  | "id"
  | "title"
  | "sponsor"
  | "shape"
  | "situations"
  | "figure"
  | "paperInPlay"
  | "handedOut"
  | "prizes"
  | "prizeNames"
  | "phones"
  | "guests"
  | "placesLeft"
  | "round"
  | "calls"
  | "calledAt"
  | "claims"
  | "wins"
  | "awards"
> & {
  /** The prize whose roulette other screens are showing just now. */
  spinning?: Prize;
};

export interface ScreenView {
  game: ScreenGame;
  /** A sentence on how near the prize in play is to falling, or nothing. */
  news: string;
  /** Why the screen may be out of date, or nothing. */
  warning: string;
}
