// A member's corner of the group's page: their seat, their alias and the way out.

import { useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import { describe } from "../../cards/held-text";
import { seatLost } from "../../cards/seat-text";
import { play } from "../../cards/state/actions";
import { type Card, deadlineOf } from "../../cards/state/card";
import { currentCard } from "../../cards/state/store";
import { request } from "../../shared/api";
import { dayAndHour } from "../../shared/calendar";
import { Dialog } from "../../shared/dialog";
import { ErrorText, useSubmit } from "../../shared/form";
import { afterAsking } from "../after-asking";
import { TextField } from "../fields";
import { rememberAlias } from "../join";
import { mayStartRace, NextStep, nextStep, offerRace } from "../next-step";
import { MOVING } from "../race-text";
import { actingCard, forgetSeat, isResting } from "../seats";
import { ownCard, shown, summary } from "./state";

const { groupId } = shown;

export function Membership({ card }: { card: Card }) {
  const [isRenaming, setRenaming] = useState(false);
  const board = card.seatComesFrom ? null : summary.value;
  const own = board?.you;
  const namesake = own && own.shownAs !== own.alias ? " Alguien más lleva tu alias: de ahí el número." : "";
  const isAside = card.id !== currentCard()?.id;
  const isInPlay = !card.sungMarks && !isResting(card);
  return (
    <>
      <p class="own-line">
        <span id="own-alias">
          {card.seatComesFrom
            ? MOVING
            : `Estás dentro, como ${own?.shownAs ?? card.group?.alias}.${namesake}`}
        </span>{" "}
        {!card.seatComesFrom && (
          <button type="button" class="link hint" id="rename" onClick={() => setRenaming(true)}>
            Cambiar de alias
          </button>
        )}
      </p>
      {isInPlay && !card.seatComesFrom && (
        <p class="hint" id="own-deadline">
          Tu cartón caduca el {dayAndHour(deadlineOf(card))}.
        </p>
      )}
      {isAside && !isResting(card) && (
        <p class="notice" id="own-card">
          Tu sitio lo ocupa el {describe(card)}. Ahora juegas con otro.
        </p>
      )}
      <div id="next-step">{board && <NextStep shown={shown} summary={board} />}</div>
      <div class="actions">
        <a
          class={board && nextStep(board)?.action ? "button" : "button primary"}
          id="to-card"
          href="/"
          onClick={() => isInPlay && play(card.id)}
        >
          {isAside && isInPlay ? "Jugar con ese cartón" : "Ir a mi cartón"}
        </a>
        {/* An owner has this among their tools, and after a win it is the next step. */}
        {board && !board.wonAt && !own?.isOwner && mayStartRace(board) && (
          <button type="button" class="button" onClick={() => offerRace(shown, board)}>
            Otra carrera
          </button>
        )}
      </div>
      {isRenaming && <AliasDialog card={card} onClose={() => setRenaming(false)} />}
    </>
  );
}

function AliasDialog({ card, onClose }: { card: Card; onClose(): void }) {
  const alias = useSignal(card.group?.alias ?? "");
  const renaming = useSubmit(async () => {
    const { id, secret } = await actingCard(groupId);
    const body = { cardId: id, alias: alias.value, member: true };
    await request("POST", `/api/groups/${groupId}/members`, { secret, body }).finally(shown.refresh);
    rememberAlias(body.alias);
    onClose();
  });
  return (
    <Dialog id="alias-dialog" title="Cambiar de alias" onClose={onClose}>
      <form id="alias-form" {...renaming.form}>
        <TextField id="new-alias" label="Cómo quieres salir" text={alias} autocomplete="nickname" autofocus />
        <ErrorText text={renaming.error} />
        <div class="actions">
          <button type="submit" class="button primary">
            Guardar
          </button>
        </div>
      </form>
    </Dialog>
  );
}

export function Exit() {
  const card = ownCard.value;
  if (!card || card.seatComesFrom) return null;
  return (
    <p class="centred" id="exits">
      <button type="button" class="link" id="leave" onClick={() => offerToLeave(card)}>
        Salir del grupo
      </button>
    </p>
  );
}

function offerToLeave(card: Card) {
  const body = `${seatLost(card)} Conservas tu cartón y tus marcas.`;
  return afterAsking(shown, { title: "¿Salir del grupo?", body, yes: "Salir" }, async () => {
    const { id, secret } = await actingCard(groupId);
    await request("DELETE", `/api/groups/${groupId}/members/${id}?card=${id}`, { secret });
    forgetSeat(groupId);
    return "Has salido del grupo.";
  });
}
