"""Keeps a card and its seat in step. A card only points at a seat; the seat says which card holds it."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from bingo.cards.model import Card, FormerCard, card_key
from bingo.context import Context
from bingo.groups.model.board import read_board
from bingo.groups.model.records import Group, Seat, find_group, name_of, seat_at
from bingo.groups.rules import moves
from bingo.mail.service import pointers
from bingo.store.records import Record, delete, put, unchanged
from bingo.store.table import MAX_CHANGES, Change, Conflict

# The seats that fit in one commit, each with its card and its email pointer, leaving room for the group.
PER_COMMIT = MAX_CHANGES // 3 - 1


class Membership(NamedTuple):
    group: Group
    seat: Seat


def seat_of(ctx: Context, card: Card) -> Seat | None:
    seat = card.seat and seat_at(ctx, card.seat)
    return seat if seat and seat.card_id == card.id else None


def seat_in(ctx: Context, group_id: str, card: Card | None) -> Seat | None:
    return seat_of(ctx, card) if card and card.seat and card.seat.group_id == group_id else None


def seats_handed_on(ctx: Context, card: Card) -> list[Seat]:
    """Those that still remember the card, the latest first."""
    stored = (seat_at(ctx, ref) for ref in reversed(card.former_seats))
    others = (seat for seat in stored if seat and seat.card_id != card.id and not seat.is_gone(ctx.now()))
    return [seat for seat in others if any(former.id == card.id for former in seat.former_cards)]


def membership(ctx: Context, card: Card) -> Membership | None:
    seat = seat_of(ctx, card)
    group = seat and find_group(ctx, seat.group_id)
    return Membership(group, seat) if seat and group else None


def bingo_time(ctx: Context, card: Card, now: datetime) -> datetime:
    """When a bingo that is sung now counts as completed."""
    group = card.seat and find_group(ctx, card.seat.group_id)
    return moves.bingo_time(group, now) if group else now


def changes_for(ctx: Context, before: Card, after: Card | None) -> list[Change]:
    """What must be committed along with a change to a card. `after` is None if the card is being deleted."""
    has_new_key = after and after.nonce != before.nonce
    return _to_own_seat(ctx, before, after) + (_to_former_seats(ctx, after) if after and has_new_key else [])


def _to_own_seat(ctx: Context, before: Card, after: Card | None) -> list[Change]:
    if (seat := seat_of(ctx, before)) is None:
        return []
    if after is None or after.seat is None:
        return vacating(ctx, find_group(ctx, seat.group_id), [seat])
    updated = moves.showing(seat, after)
    if after.completed_at and not before.completed_at:
        if (group := find_group(ctx, seat.group_id)) is None:
            return [delete(seat)]
        if moves.bingo_time(group, after.completed_at) != after.completed_at:
            raise Conflict  # Another bingo has come in since this one was timed.
        with_bingo, updated = moves.after_bingo(group, updated)
        return [put(updated), *group_changes(ctx, group, with_bingo)]
    return [] if updated == seat else [put(updated)]


def _to_former_seats(ctx: Context, card: Card) -> list[Change]:
    """Or else the old secret would work there again once the card has gone."""

    def renewed(seat: Seat) -> tuple[FormerCard, ...]:
        return tuple(
            FormerCard(card.id, card.nonce) if each.id == card.id else each for each in seat.former_cards
        )

    return [put(replace(seat, former_cards=renewed(seat))) for seat in seats_handed_on(ctx, card)]


def group_changes(ctx: Context, before: Group, after: Group) -> list[Change]:
    """The group's record is left out where it can be, since transactions that share an item conflict."""
    if after == before:
        return []
    name = name_of(ctx, after) if after.kept_until != before.kept_until else None
    return [put(after), *([put(replace(name, until=after.kept_until))] if name else [])]


def given(changes: Sequence[Change], *records: Record) -> list[Change]:
    """The changes, to be made only if these records are as they were read."""
    written = {change.key for change in changes}
    return [*changes, *(unchanged(record) for record in records if record.key not in written)]


def vacating(ctx: Context, group: Group | None, freed: Sequence[Seat]) -> list[Change]:
    """The changes that free seats, even if their group has closed. Their cards are left to `releasing`."""
    if group is None:
        return [*map(delete, freed)]
    after, leaving = moves.outliving(group, freed=freed), {seat.member_id for seat in freed}
    if group.owner_id in leaving and (board := read_board(ctx, group.id)):
        # Naming the heir stops a join that is still in progress from getting ahead of them.
        staying = (seat.member_id for seat in board.members if seat.member_id not in leaving)
        after = replace(after, owner_id=next(staying, None))
    return [*map(delete, freed), *group_changes(ctx, group, after)]


def taking(ctx: Context, card: Card, seat: Seat) -> list[Change]:
    """The changes to a card that takes a seat."""
    return card_changes(ctx, card, replace(card, seat=seat.ref, removed=False, revision=card.revision + 1))


def handing_on(ctx: Context, card: Card, seat: Seat) -> list[Change]:
    """The changes to a card whose seat passes to the member's next."""
    former = (*(ref for ref in card.former_seats if ref != seat.ref), seat.ref)[-moves.FORMER_CARDS :]
    return card_changes(ctx, card, replace(card.unseated(ctx.now()), former_seats=former))


def releasing(ctx: Context, seat: Seat, *, removed: bool = False) -> list[Change]:
    """The changes to a card whose seat is freed."""
    card = ctx.store.get(Card, card_key(seat.card_id))
    if card is None or card.seat != seat.ref:
        return []
    return card_changes(ctx, card, replace(card.unseated(ctx.now()), removed=removed))


def card_changes(ctx: Context, before: Card, after: Card) -> list[Change]:
    """A seat decides how long its card is kept, and the card's email pointer is kept as long."""
    return [put(after), *pointers.changes_for(ctx, before, after)]
