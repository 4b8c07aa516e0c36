"""Freeing seats, and telling a card what has become of its own."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple

from bingo.cards.model import card_secret, find_card, unproved_card
from bingo.common.keys import same_secret
from bingo.context import Context
from bingo.groups.model.records import Seat, find_group, find_member, number_of
from bingo.groups.service import closing, overviews, seats
from bingo.store.retry import retrying

SeatState = Literal["seated", "handedOn", "removed", "out"]


class SeatStatus(NamedTuple):
    state: SeatState
    holder_id: str | None = None  # The card in the seat.


def unseat(
    ctx: Context,
    group_id: str,
    member_ids: Sequence[str],
    *,
    by_owner: Callable[[], seats.Membership] | None = None,
) -> list[Seat]:
    """Free these members' seats, whichever cards they hold by now, and return those that were taken.

    For a removal, `by_owner` checks the asker at each commit. They are never removed themselves.
    """

    def free(some: Sequence[str]) -> list[Seat]:
        owner = by_owner() if by_owner else None
        others = (each for each in some if not (owner and each == owner.seat.member_id))
        found = [seat for each in others if (seat := find_member(ctx, group_id, each))]
        if found:
            changes = seats.vacating(ctx, owner.group if owner else find_group(ctx, group_id), found)
            changes += [each for seat in found for each in seats.releasing(ctx, seat, removed=bool(owner))]
            ctx.store.commit(*seats.given(changes, *(owner or ())))
        return found

    unique, freed = list(dict.fromkeys(member_ids)), []
    for start in range(0, len(unique), seats.PER_COMMIT):
        freed += retrying(partial(free, unique[start : start + seats.PER_COMMIT]))
    closing.after_leaving(ctx, group_id, {number_of(each) for each in unique})
    return freed


def seat_from(ctx: Context, group_id: str, card_id: str, address: str) -> Seat | None:
    """The seat that this card holds, or else one that it has handed on, even if it has gone since."""
    if (card := find_card(ctx, card_id)) is None:
        return overviews.whole_board(ctx, group_id, address).seat_from(card_id)
    handed_on = (seat for seat in seats.seats_handed_on(ctx, card) if seat.group_id == group_id)
    seat = seats.seat_in(ctx, group_id, card) or next(handed_on, None)
    # If the card has changed since it was read, it may have just handed its seat on.
    return seat or (None if find_card(ctx, card_id) == card else seat_from(ctx, group_id, card_id, address))


def seat_status(ctx: Context, group_id: str, card_id: str, secret: str | None, address: str) -> SeatStatus:
    """What has become of a card's seat. A card that handed its seat on can ask even after it is discarded."""
    seat, card = seat_from(ctx, group_id, card_id, address), find_card(ctx, card_id)
    known = card or next((each for each in (seat.former_cards if seat else ()) if each.id == card_id), None)
    if known is None or not same_secret(secret, card_secret(ctx, known)):
        raise unproved_card()
    if seat:
        return SeatStatus("seated" if seat.card_id == card_id else "handedOn", seat.card_id)
    return SeatStatus("removed" if card and card.removed else "out")
