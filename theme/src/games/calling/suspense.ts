import { counted } from "../../shared/text";
import { contest, prizeInPlay, serialsOf } from "../rules/podium";
import { oneAway } from "../rules/verdict";
import { listed, lower } from "../rules/wording";
import type { Desk } from "../state/desk";
import { memoized } from "../state/memoized";

/** Counting looks at every card, so it is done once for each ball and not at each redraw. */
const countOneAway = memoized(oneAway);

/** A sentence on how near the prize in play is to being won, or nothing. */
export function suspense({ game, batches, tickets }: Desk): string {
  const { round, calls, handedOut, figure } = game;
  const prize = prizeInPlay(game);
  if (!prize || !calls.length) return "";
  const serials = serialsOf(contest(game, round, prize).winners);
  if (serials.length > 1) return `Los cartones ${listed(serials)} ya tienen ${lower(prize)}.`;
  if (serials.length) return `El cartón ${serials[0]} ya tiene ${lower(prize)}.`;
  const count = countOneAway({ round, calls, handedOut, figure }, { batches, tickets }, prize);
  const step = game.shape === "3x9" ? "un número" : "una casilla";
  return count ? `Hay ${counted(count, "cartón", "cartones")} a ${step} de ${lower(prize)}.` : "";
}
