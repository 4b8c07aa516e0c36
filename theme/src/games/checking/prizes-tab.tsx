// Who won what, round by round, and putting it right; a new round; and the results as a file.

import { ask } from "../../shared/ask";
import { saveFile } from "../../shared/files";
import { NAMES, PRIZES } from "../../shared/prizes";
import { counted } from "../../shared/text";
import { toast } from "../../shared/toast";
import { NewRoundButton } from "../calling/new-round";
import { handoverOpensAt, useSecondsUntil } from "../calling/stream-delay";
import { paperIn } from "../rules/cards-in-play";
import type { Game, Win } from "../rules/game";
import { isUnvetted } from "../rules/phones";
import { type Contest, contest, diplomaOf, isTied } from "../rules/podium";
import { resultsCsv } from "../rules/results";
import { lower, stakeOf, toCards, winsNamed } from "../rules/wording";
import { type Desk, isHelper, tabLink } from "../state/desk";
import { record } from "../state/sync";
import { DiplomaButton } from "./diploma-button";
import { HandoverButtons, handOver } from "./handover";
import { askName } from "./name-dialog";
import { vetNames } from "./winner-name";
import "./prizes-tab.css";

export const PrizesTab = ({ game }: Desk) => (
  <div class="narrow">
    <div id="podiums">
      <RoundSheet game={game} round={game.round} />
    </div>
    <div class="actions">
      <NewRoundButton game={game} id="new-round" />
      <button class="button" id="results" type="button" onClick={() => downloadResults(game)}>
        Descargar resultados (CSV)
      </button>
    </div>
    {!isHelper.value && Object.keys(game.prizeNames).length === 0 && (
      <p class="hint">
        En <a href={tabLink(game.id, "ajustes")}>Ajustes</a> puedes decir qué se gana con cada premio, y quién
        patrocina.
      </p>
    )}
    <div id="past-podiums">
      {game.pastRounds.map((_, index) => <RoundSheet key={index} game={game} round={index + 1} />).reverse()}
    </div>
  </div>
);

function RoundSheet({ game, round }: { game: Game; round: number }) {
  const isCurrent = round === game.round;
  const races = (isCurrent ? game.prizes : PRIZES)
    .map((prize) => contest(game, round, prize))
    .filter(({ wins }) => isCurrent || wins.length);
  const paper = paperIn(game, round);
  return (
    <section class="sheet">
      <h2 class="kicker">
        Ronda {round}
        {isCurrent ? "" : ", terminada"}
        {paper !== null && ` · ${counted(paper, "cartón", "cartones")} de papel`}
      </h2>
      {races.map((race) => (
        <Podium key={race.prize} game={game} race={race} />
      ))}
      {!races.length && <p class="hint">Quedó desierta.</p>}
    </section>
  );
}

function Podium({ game, race }: { game: Game; race: Contest }) {
  const { prize, wins, award } = race;
  const stake = stakeOf(game, race);
  const isOpen = useSecondsUntil(handoverOpensAt(game, race)) === 0 && !award;
  return (
    <div class="podium" data-prize={prize}>
      <h3>
        {NAMES[prize]}
        {stake && (
          <>
            {" "}
            <bdi>{stake}</bdi>
          </>
        )}
      </h3>
      {award ? (
        <p class="hint">
          Entregado{award.among && " por sorteo"}.{" "}
          <button type="button" class="link" onClick={() => reopen(race)}>
            Reabrir
          </button>
        </p>
      ) : (
        <p class="hint">{wins.length ? "Sin entregar." : "En juego."}</p>
      )}
      {wins.length > 0 && (
        <ol class="ledger">
          {wins.map((win) => (
            <Place key={win.serial} game={game} race={race} win={win} isOpen={isOpen} />
          ))}
        </ol>
      )}
      <div class="actions">
        <HandoverButtons contest={race} />
      </div>
    </div>
  );
}

/** `isOpen` says whether the prize can be handed over. */
function Place({ game, race, win, isOpen }: { game: Game; race: Contest; win: Win; isOpen: boolean }) {
  const { round, prize, serial, call, place, player } = win;
  const isClearWinner = race.winners.length === 1 && race.winners[0] === win;
  const named = winsNamed([win], game.round);
  const link = (words: string, action: () => unknown) => (
    <button type="button" class="link" aria-label={`${words}: ${named}`} onClick={action}>
      {words}
    </button>
  );
  return (
    <li class="winner">
      <b class="place" data-place={place}>
        {place}.º
      </b>
      <div>
        <b>
          {player ? (
            <>
              <bdi>{player}</bdi> · cartón {serial}
            </>
          ) : (
            `Cartón ${serial}`
          )}
        </b>
        <div class="hint">
          En la {call}.ª bola{isTied(win, race.wins) && ", con empate"}
        </div>
      </div>
      {race.award?.serials.includes(serial) && <span class="stamp ink">Premio</span>}
      <div class="winner-actions">
        {link("Nombre", () => askName(win))}
        {isUnvetted(game, round, serial) && link("Proyectar nombre", () => vetNames(game, round, [serial]))}
        {/* A house may have its own rule for a late shout, or the first may have gone home. */}
        {isOpen && !isClearWinner && link("Entregar a este", () => handOver(race, [serial]))}
        {prize === "bingo" && <DiplomaButton win={win} class="link" />}
        {!isHelper.value && link("Quitar", () => remove(game, race, win))}
      </div>
    </li>
  );
}

async function reopen(race: Contest) {
  const sure = await ask({
    title: `¿Reabrir el premio de ${lower(race.prize)}?`,
    body: `Deja de constar entregado ${toCards(race.award?.serials ?? [])} y vuelve a estar en juego. Los cartones comprobados conservan su puesto.`,
    choices: { yes: "Reabrir" },
    cancel: "Dejarlo",
  });
  if (sure) handOver(race, []);
}

async function remove(game: Game, { award }: Contest, win: Win) {
  const { round, prize, serial } = win;
  if (prize === "bingo" && diplomaOf(game, win))
    return toast(`El bingo del cartón ${serial} ya tiene diploma y no se puede quitar.`);
  const handed = award?.serials.includes(serial)
    ? " También deja de constar que se le entregó el premio."
    : "";
  const sure = await ask({
    title: `¿Quitar ${winsNamed([win], game.round)}?`,
    body: `Es para un cartón comprobado por error: sale de los resultados hasta que se compruebe otra vez.${handed}`,
    choices: { yes: "Quitar" },
    cancel: "Dejarlo",
  });
  if (sure) record(game.id, round, { kind: "remove", prize, serial });
}

const downloadResults = (game: Game) =>
  saveFile(new Blob([resultsCsv(game)], { type: "text/csv;charset=utf-8" }), `resultados-${game.id}.csv`);
