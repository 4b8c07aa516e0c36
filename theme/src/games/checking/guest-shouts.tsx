// Every true shout from a phone, at the foot of the desk and ready to hand over. It is where a name is first seen.

import { NAMES } from "../../shared/prizes";
import type { Win } from "../rules/game";
import { isUnvetted } from "../rules/phones";
import { type Contest, contest, diplomaOf } from "../rules/podium";
import type { Desk } from "../state/desk";
import { checkedWin } from "./check";
import { DiplomaButton } from "./diploma-button";
import { confirmErasing } from "./erase-name";
import { HandoverButtons } from "./handover";
import { markAsSeen, unseenIn } from "./seen-shouts";
import { nameWinner, vetNames } from "./winner-name";
import "./guest-shouts.css";

export function GuestShouts(desk: Desk) {
  const { game, tab } = desk;
  // «Premios» lists every win already.
  const races = (tab === "premios" ? [] : game.prizes).map((prize) => contest(game, game.round, prize));
  return (
    <div class="shouts" id="shouts" role="status">
      {races.reverse().map((race) => {
        const wins = toShow(desk, race);
        return wins.length > 0 && <Shout key={race.prize} desk={desk} race={race} wins={wins} />;
      })}
    </div>
  );
}

/** The wins to list for a prize, or none if no guest's needs attention. */
function toShow({ game, saved, tickets, tab }: Desk, race: Contest): Win[] {
  const { award, wins, winners } = race;
  const [leading, checked] = [
    new Set(winners),
    tab === "cantar" || tab === "comprobar" ? checkedWin(game) : null,
  ];
  const isFinished = (win: Win) =>
    !isUnvetted(game, win.round, win.serial) &&
    (win.prize !== "bingo" || saved.isHelper || diplomaOf(game, win));
  // A card that was checked here has its name and its buttons under the verdict.
  const isDealtWith = (win: Win) =>
    (leading.has(win) && win === checked) || (award && leading.has(win) && isFinished(win));
  const shouts = new Set(unseenIn(saved, race).filter((win) => tickets.has(win.serial) && !isDealtWith(win)));
  // The buttons hand the prize to those in first place, so they are listed too, on paper or not.
  return shouts.size ? wins.filter((win) => shouts.has(win) || (!award && leading.has(win))) : [];
}

function Shout({ desk, race, wins }: { desk: Desk; race: Contest; wins: Win[] }) {
  const { prize, award } = race;
  return (
    <div>
      <div class="shouts-head">
        <h2>{award ? `${NAMES[prize]}: premio entregado` : `¡${NAMES[prize]} desde un móvil!`}</h2>
        <button
          type="button"
          class="close"
          aria-label="Cerrar el aviso"
          onClick={() => markAsSeen(desk.game.id, race)}
        >
          ×
        </button>
      </div>
      <ul class="ledger">
        {wins.map((win) => (
          <Winner key={win.serial} desk={desk} win={win} race={race} />
        ))}
      </ul>
      <div class="actions">
        <HandoverButtons contest={race} />
      </div>
    </div>
  );
}

function Winner({ desk: { game, tickets }, win, race }: { desk: Desk; win: Win; race: Contest }) {
  const { round, prize, serial, player, call, place } = win;
  const holds = race.award?.serials.includes(serial);
  async function erase(name: string) {
    if (await confirmErasing(serial, name)) nameWinner(game, win, "");
  }
  return (
    <li class="entry">
      <div>
        {player && (
          <b>
            <bdi>{player}</bdi>
          </b>
        )}
        <div class="hint">
          Cartón {serial}, {tickets.has(serial) ? "de móvil" : "de papel"}, en la {call}.ª bola: {place}.º
          {race.award && (holds ? ", con premio" : ", sin premio")}
        </div>
      </div>
      {isUnvetted(game, round, serial) && (
        <button type="button" class="link" onClick={() => vetNames(game, round, [serial])}>
          Proyectar nombre
        </button>
      )}
      {player && tickets.has(serial) && (
        <button type="button" class="link" onClick={() => erase(player)}>
          Borrar nombre
        </button>
      )}
      {holds && prize === "bingo" && <DiplomaButton win={win} class="button primary" />}
    </li>
  );
}
