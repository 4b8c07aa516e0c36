"""A card and its seat, kept in step. The card only points at a seat: the seat says whose it is."""

from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from bingo.features import card_record
from bingo.features.card_record import Card
from bingo.features.context import Context
from bingo.features.groups import rules
from bingo.features.groups.records import Board, Group, Seat, find_group, name_of, read_board, seat_key
from bingo.rules.card import lines, marked
from bingo.store.records import delete, put, unchanged
from bingo.store.retry import retrying
from bingo.store.table import Change, Conflict

LEASE = rules.LEASE


class Membership(NamedTuple):
    group: Group
    seat: Seat


def seat_of(ctx: Context, card: Card) -> Seat | None:
    seat = card.place and ctx.store.get(Seat, seat_key(card.place.group_id, card.place.number))
    return seat if seat and seat.card_id == card.id else None


def membership(ctx: Context, card: Card) -> Membership | None:
    seat = seat_of(ctx, card)
    group = seat and find_group(ctx, seat.group_id)
    return Membership(group, seat) if seat and group else None


def showing(seat: Seat, card: Card) -> Seat:
    marks = card.sung_marks or card.marks
    return replace(
        seat,
        card_id=card.id,
        marked=marked(marks),
        lines=lines(marks),
        expires_at=card.expires_at,
        completed_at=card.completed_at,
    )


def bingo_time(ctx: Context, card: Card, now: datetime) -> datetime:
    """When a bingo that is sung now counts as completed."""
    group = card.place and find_group(ctx, card.place.group_id)
    return rules.bingo_time(group, now) if group else now


def changes_for(ctx: Context, before: Card, after: Card | None) -> list[Change]:
    """What must be committed along with a change to a card. `after` is None if the card is being deleted."""
    if (seat := seat_of(ctx, before)) is None:
        return []
    if after is None or after.place is None:
        return vacating(ctx, seat)
    updated = showing(seat, after)
    if after.completed_at and not before.completed_at:
        if (group := find_group(ctx, seat.group_id)) is None:
            return [delete(seat)]
        if rules.bingo_time(group, after.completed_at) != after.completed_at:
            raise Conflict  # Another bingo has come in since this one was timed.
        group, updated = rules.after_bingo(group, updated)
        return [put(updated), *leased(ctx, group, None)]
    return [] if updated == seat else [put(updated)]


def changes_between(
    ctx: Context, before: Board, after: Board, given: Seat | Group | None = None
) -> list[Change]:
    """What turns one board into the other, provided that `given`, such as the asker's seat, is unchanged.

    The group's record is left out where it can be, since transactions that share an item conflict. It is
    written whenever a completed card goes, which is how an annulment or a lease knows that it saw them all.
    """
    old, new = ({seat.number: seat for seat in board.members} for board in (before, after))
    changes: list[Change] = [delete(seat) for number, seat in old.items() if number not in new]
    changes += [put(seat) for number, seat in new.items() if seat != old.get(number)]
    lease = rules.lease(after, ctx.now())
    if replace(after.group, lease=lease) != before.group or after.completed != before.completed:
        changes += leased(ctx, after.group, lease)
    if given and all(change.key != given.key for change in changes):
        changes.append(unchanged(given))
    return changes


def leased(ctx: Context, group: Group, lease: datetime | None) -> list[Change]:
    """Writes the group, and its name too if their lease changes."""
    name = name_of(ctx, group) if lease != group.lease else None
    return [put(replace(record, lease=lease)) for record in (group, name) if record]


def vacating(ctx: Context, seat: Seat) -> list[Change]:
    """What frees a seat, even one that has lapsed or whose group has closed."""
    board = read_board(ctx, seat.group_id)
    if board and seat in board.members:
        return changes_between(ctx, board, rules.without(board, seat))
    return [delete(seat)]


def taking(card: Card, seat: Seat) -> Change:
    """The card's side of sitting down."""
    return put(
        replace(
            card,
            place=card_record.Place(seat.group_id, seat.number),
            removed=False,
            revision=card.revision + 1,
        )
    )


def releasing(ctx: Context, seat: Seat, *, removed: bool = False) -> list[Change]:
    """The card's side of freeing its seat."""
    card = ctx.store.get(Card, card_record.card_key(seat.card_id))
    points_here = card and card.place == card_record.Place(seat.group_id, seat.number)
    return [put(replace(card, place=None, removed=removed))] if card and points_here else []


def unseat(ctx: Context, seat: Seat) -> None:
    """Free a seat, unless it has changed hands since it was read."""

    def attempt() -> None:
        current = ctx.store.get(Seat, seat.key)
        if current and current.card_id == seat.card_id:
            ctx.store.commit(*vacating(ctx, current), *releasing(ctx, current))

    retrying(attempt)
