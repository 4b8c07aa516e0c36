// Handing a prize over, alike from a verdict, the podium and the projector.

import { LIMITS } from "../../shared/limits";
import { AfterDelay, handoverOpensAt } from "../calling/stream-delay";
import { type Contest, serialsOf } from "../rules/podium";
import { stakeOf, toCards } from "../rules/wording";
import { desk } from "../state/desk";
import { record } from "../state/sync";
import { markAsSeen } from "./seen-shouts";
import { drawLot, showTieBreak } from "./tie-break";
import { vetNames } from "./winner-name";

const isOnTheDesk = () => desk.value?.tab !== "proyector";

/** `contest` is the prize as the organiser sees it. With no serials, the prize is reopened. */
export function handOver(contest: Contest, serials: number[], among?: number[]) {
  const game = desk.value?.game;
  if (!game) return;
  const { round, prize, award } = contest;
  const name = stakeOf(game, contest);
  record(game.id, round, { kind: "award", prize, serials, replaces: award?.serials ?? [], among, name });
  // The desk shows the winners' names beside the button, and the projector doesn't.
  if (!isOnTheDesk() || !serials.length) return;
  markAsSeen(game.id, contest);
  // Nobody has read hundreds of names, and the room is shown only the first few.
  if (among && among.length > LIMITS.winnersListed) return;
  vetNames(game, round, serials.slice(0, LIMITS.winnersListed));
}

/** One button for a clear winner, two for a tie, and none if there is nothing to hand over. */
export function HandoverButtons({ contest }: { contest: Contest }) {
  const game = desk.value?.game;
  if (!game || contest.award || !contest.winners.length) return null;
  return (
    <AfterDelay time={handoverOpensAt(game, contest)} what="entregar">
      <Choices contest={contest} />
    </AfterDelay>
  );
}

function Choices({ contest }: { contest: Contest }) {
  const serials = serialsOf(contest.winners);
  const give = () => handOver(contest, serials);
  if (serials.length === 1)
    return (
      <button key="give" type="button" class="button primary" onClick={give}>
        Entregar {toCards(serials)}
      </button>
    );

  function breakTie() {
    const winner = drawLot(serials);
    if (isOnTheDesk()) showTieBreak(serials, winner);
    // Every card is in the draw, but the record lists only so many.
    const isAmongFirst = serials.indexOf(winner) < LIMITS.requestSerials;
    const among = isAmongFirst ? serials : [winner, ...serials];
    handOver(contest, [winner], among.slice(0, LIMITS.requestSerials));
  }
  return (
    <>
      <button type="button" class="button primary" onClick={breakTie}>
        Sortear entre ellos
      </button>
      {serials.length <= LIMITS.requestSerials && (
        <button type="button" class="button" onClick={give}>
          Repartir el premio
        </button>
      )}
    </>
  );
}
