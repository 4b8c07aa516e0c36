// Reads a group's board as its member, and finds out why when the seat is no longer on it.

import { batch } from "@preact/signals";
import { isLocked } from "../cards/state/card";
import {
  type Ending,
  type GroupNote,
  groupNote,
  type Summary,
  updateGroupNote,
} from "../cards/state/group-notes";
import { noteSeat } from "../cards/state/seats";
import { cardById } from "../cards/state/store";
import { sync } from "../cards/state/sync";
import { isRefusal, orNullIfRefused, request, watch } from "../shared/api";
import * as clock from "../shared/clock";
import { LIMITS } from "../shared/limits";
import { holder, unseatCards } from "./seats";
import type { Member, Standings } from "./standings";

/** Makes a function that reads the board and stores what it says. That function gives null without a seat. */
export function boardReader(groupId: string) {
  const read = watch<Standings>();
  let turns = 0;
  return async (): Promise<Standings | null> => {
    const [turn, card] = [++turns, holder(groupId)];
    if (card && (card.seatComesFrom || card.isReplacingKey)) return null;
    const standings =
      card &&
      (await orNullIfRefused(
        read(`/api/groups/${groupId}/standings?card=${card.id}&top=${LIMITS.topBoardRows}`, {
          secret: card.secret,
        }),
        ...["forbidden", "members_only", "not_found"],
      ));
    if (turn !== turns || holder(groupId)?.id !== card?.id) return null;
    if (!card || !standings?.you) {
      // A key that was replaced is refused too, but its card keeps the seat.
      if (card) await sync({ pull: card.id });
      if (!holder(groupId)?.isReplacingKey) await explainAbsence(groupId);
      return null;
    }
    const { you } = standings;
    batch(() => {
      updateGroupNote(groupId, ({ seen }) => ({
        latest: standings,
        at: clock.now(),
        seen: seen ?? standings,
      }));
      updateSeat(card.id, you, standings);
    });
    return standings;
  };
}

function updateSeat(
  cardId: string,
  { alias, race: cardRace, annulled, completedAt }: Member,
  board: Summary,
) {
  const card = cardById(cardId);
  // If the card and the board disagree about the bingo, one of them is behind, and we can't tell which.
  if (!card?.group || card.completedAt !== completedAt) return;
  const seat = { ...card.group, alias, race: board.race, cardRace, raceWon: board.wonAt !== null, annulled };
  noteSeat(cardId, seat, cardRace === board.race ? board.winnerCardId === cardId : card.groupWinner);
}

async function explainAbsence(groupId: string) {
  const note = groupNote(groupId);
  // A seat that moved to another device is asked about again, since it may yet be lost there.
  if (!note || (note.ending && note.ending.why !== "handedOn")) return;
  const card = cardById(note.cardId);
  if (card && isLocked(card) && card.group?.id === groupId)
    return updateGroupNote(groupId, () => ({ ending: { why: "locked" } }));
  const status = await seatStatus(note);
  if (groupNote(groupId)?.cardId !== note.cardId || holder(groupId)?.seatComesFrom) return;
  const [state, cardId] = [status.state, status.cardId ?? undefined];
  if (state === "seated" || (state === "handedOn" && cardById(cardId))) {
    if (state === "handedOn") noteSeat(note.cardId, null);
    await sync({ pull: cardId });
    return;
  }
  batch(() => {
    unseatCards(groupId);
    updateGroupNote(groupId, () => ({ ending: { why: state, cardId } }));
  });
}

type SeatStatus = { state: "seated" | Ending["why"]; cardId?: string | null };

/** If the card has gone from this device, all that can be asked is whether the group still exists. */
async function seatStatus({ id, cardId }: GroupNote): Promise<SeatStatus> {
  const secret = cardById(cardId)?.secret;
  try {
    if (secret) return await request("GET", `/api/groups/${id}/members/${cardId}`, { secret });
    await request("GET", `/api/groups/${id}`);
  } catch (error) {
    if (isRefusal(error, "not_found")) return { state: "gone" };
    if (!isRefusal(error, "forbidden")) throw error;
  }
  return { state: "out" };
}
