"""A card and its seat, kept in step. The card only points at a seat: the seat says whose it is."""

from datetime import datetime, timedelta
from typing import NamedTuple

from msgspec.structs import replace

from bingo.features import card_record
from bingo.features.card_record import Card
from bingo.features.context import Context
from bingo.features.groups.records import Group, Seat, group_key, name_of, seat_key
from bingo.rules import card as rules
from bingo.store.records import delete, put
from bingo.store.retry import retrying
from bingo.store.table import Change

# Over two cards' lives, so that a busy group's record is rewritten once a month at most.
LEASE = timedelta(days=70)


class Membership(NamedTuple):
    group: Group
    seat: Seat


def seat_of(ctx: Context, card: Card) -> Seat | None:
    seat = card.place and ctx.store.get(Seat, seat_key(card.place.group_id, card.place.number))
    return seat if seat and seat.card_id == card.id else None


def membership(ctx: Context, card: Card) -> Membership | None:
    seat = seat_of(ctx, card)
    group = seat and ctx.store.get(Group, group_key(seat.group_id))
    return Membership(group, seat) if seat and group else None


def showing(seat: Seat, card: Card) -> Seat:
    marks = card.sung_marks or card.marks
    return replace(
        seat,
        card_id=card.id,
        marked=rules.marked(marks),
        lines=rules.lines(marks),
        expires_at=card.expires_at,
        completed_at=card.completed_at,
    )


def changes_for(ctx: Context, before: Card, after: Card | None) -> list[Change]:
    """What must be committed along with a change to a card. `after` is None if the card is being deleted."""
    if (seat := seat_of(ctx, before)) is None:
        return []
    if after is None or after.place is None:
        return [delete(seat)]
    updated = showing(seat, after)
    if after.completed_at and not before.completed_at:
        group = ctx.store.get(Group, group_key(seat.group_id))
        if group is None:
            return [delete(seat)]
        # Everyone who finds the group unwon claims it, and its version lets one through.
        if group.won_at is None:
            return [
                put(replace(updated, won=True)),
                *leased(ctx, replace(group, won_at=after.completed_at), None),
            ]
    return [] if updated == seat else [put(updated)]


def leased(ctx: Context, group: Group, lease: datetime | None) -> list[Change]:
    records = (group, name_of(ctx, group))
    return [put(replace(record, lease=lease)) for record in records if record]


def unseat(ctx: Context, seat: Seat) -> None:
    """Free a seat, unless it has changed hands since it was read."""

    def attempt() -> None:
        current = ctx.store.get(Seat, seat.key)
        if current is None or current.card_id != seat.card_id:
            return
        card = ctx.store.get(Card, card_record.card_key(seat.card_id))
        points_here = card and card.place == card_record.Place(seat.group_id, seat.number)
        ctx.store.commit(delete(current), *([put(replace(card, place=None))] if card and points_here else []))

    retrying(attempt)
