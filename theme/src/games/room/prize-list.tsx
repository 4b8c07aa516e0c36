import { type ComponentChild, Fragment } from "preact";
import { LIMITS } from "../../shared/limits";
import { NAMES } from "../../shared/prizes";
import type { ShapeName } from "../../shared/shapes";
import { FigureInPlay } from "../figures/figure-picture";
import type { Prize } from "../rules/game";
import { type Round, winnersOf } from "./round";

/** Each of the round's prizes, with what it is won with and what `describe` says of it. */
export const PrizeList = ({
  shape,
  round,
  describe,
}: {
  shape: ShapeName;
  round: Round;
  describe: (prize: Prize) => ComponentChild;
}) => (
  <dl class="facts">
    {round.prizes.map((prize) => (
      <Fragment key={prize}>
        <dt>{NAMES[prize]}</dt>
        <dd>
          {round.prizeNames[prize] && (
            <div>
              <b>
                <bdi>{round.prizeNames[prize]}</bdi>
              </b>
            </div>
          )}
          <FigureInPlay game={{ shape, figure: round.figure }} prize={prize} /> {describe(prize)}
        </dd>
      </Fragment>
    ))}
  </dl>
);

type OwnWin = Pick<Round["winners"][number], "serial" | "place" | "holds">;

/** The first places, whoever holds the prize, and the reader's `own` win. */
export function Winners({ round, prize, own }: { round: Round; prize: Prize; own?: OwnWin }) {
  const all = winnersOf(round, prize);
  const holders = all.filter(({ holds }) => holds).slice(0, LIMITS.winnersListed);
  const listed = all.filter((each, index) => index < LIMITS.winnersListed || holders.includes(each));
  const unlisted = own && !listed.some(({ serial }) => serial === own.serial) ? own : null;
  const { wins = 0, drawnAmong = 0 } = round.contests.find((each) => each.prize === prize) ?? {};
  const others = wins - listed.length - (unlisted ? 1 : 0);
  const taken = (isOwn: boolean) => (
    <>
      :{" "}
      <b>
        {isOwn ? "te" : "se"} lo lleva{isOwn && "s"}
      </b>
      {drawnAmong > 0 && ", por sorteo"}
    </>
  );
  if (listed.length === 0 && !own) return "En juego";
  return (
    <>
      {listed.map(({ place, player, serial, call, holds }) => {
        const isOwn = serial === own?.serial;
        return (
          <div key={serial}>
            {place}.º, <bdi>{isOwn ? "tú" : player}</bdi>
            {(isOwn || player) && ", con "}el cartón {serial}, en la {call}.ª bola
            {holds && taken(isOwn)}
          </div>
        );
      })}
      {unlisted && (
        <div>
          {unlisted.place}.º, tú, con el cartón {unlisted.serial}
          {unlisted.holds && taken(true)}
        </div>
      )}
      {others > 0 && <div>Y {others} más.</div>}
    </>
  );
}
