// What follows a true shout: naming the winner, handing the prize over, and the diploma.

import { useSignal } from "@preact/signals";
import { NewRoundButton } from "../calling/new-round";
import type { Game, Win } from "../rules/game";
import { type Contest, contest, prizeInPlay, serialsOf } from "../rules/podium";
import { atStake, listed, toCards } from "../rules/wording";
import { DiplomaButton } from "./diploma-button";
import { HandoverButtons } from "./handover";
import { nameFault, nameWinner } from "./winner-name";

/** The name and the diploma are for the card that takes the prize, which may not be the one that was checked. */
export function NextStep({ game, checked }: { game: Game; checked: Win }) {
  const race = contest(game, checked.round, checked.prize);
  const winner = race.winners.includes(checked) ? checked : race.winners[0];
  /** Until something is typed for this card, the field follows the name that another device gives it. */
  const draft = useSignal<{ serial: number; text: string } | null>(null);
  const typed = draft.value?.serial === winner.serial ? draft.value.text : null;
  // The fault shows while typing. If it came or went on leaving the field, a button would move under the click.
  const fault = typed === null ? "" : nameFault(game, winner, typed);

  function saveName() {
    if (fault || draft.value?.serial !== winner.serial) return;
    nameWinner(game, winner, draft.value.text);
    draft.value = null;
  }

  const next = prizeInPlay(game);
  return (
    <form
      class="handover"
      id="handover"
      noValidate
      onSubmit={(event) => event.preventDefault()}
      onClickCapture={(event) => {
        if (!(event.target instanceof HTMLButtonElement)) return;
        // No prize goes out under a name that is refused.
        if (fault) event.stopPropagation();
        saveName();
      }}
    >
      {winner !== checked && <p class="handover-card">El premio es para el cartón {winner.serial}</p>}
      <label for="player">
        Su nombre <span class="hint">(opcional; lo verá la sala)</span>
      </label>
      <input
        id="player"
        autocomplete="off"
        enterkeyhint="done"
        aria-invalid={Boolean(fault)}
        value={typed ?? winner.player ?? ""}
        onInput={({ currentTarget }) => {
          draft.value = { serial: winner.serial, text: currentTarget.value };
        }}
        onKeyDown={({ key, currentTarget }) => key === "Enter" && !fault && currentTarget.blur()}
        onBlur={saveName}
      />
      <p class="error" id="player-error" role="alert">
        {fault}
      </p>
      <div id="next-steps">
        <p role="status">
          {howThePrizeStands(checked, race)}
          {race.award && next && ` Continuamos para ${atStake(game, next)}.`}
        </p>
        <div class="actions">
          <HandoverButtons contest={race} />
          {!next && <NewRoundButton game={game} />}
          {race.prize === "bingo" && <DiplomaButton win={winner} class="button" />}
        </div>
      </div>
    </form>
  );
}

function howThePrizeStands(checked: Win, { award, winners }: Contest): string {
  const [serials, [first]] = [serialsOf(winners), winners];
  const isWinner = winners.includes(checked);
  if (!award) {
    if (!isWinner) return `Lo completó antes otro cartón, en la ${first.call}.ª bola.`;
    if (serials.length > 1) return `Empatan los cartones ${listed(serials)}.`;
    return "Si ha cantado alguien más, compruébalo antes de entregar.";
  }
  const handed = `Premio entregado ${toCards(serials)}${award.among ? ", por sorteo" : ""}.`;
  if (isWinner || award.among?.includes(checked.serial) || checked.call > first.call) return handed;
  const when = checked.call < first.call ? "antes" : "a la vez";
  return `${handed} El ${checked.serial} lo completó ${when}, pero no se lo quita: para eso, reábrelo en «Premios».`;
}
