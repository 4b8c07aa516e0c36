"""Joining a group and leaving it."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from msgspec.structs import replace

from bingo.errors import Refusal, unless_gone
from bingo.features import card_record
from bingo.features.card_record import Card
from bingo.features.context import Context
from bingo.features.groups import admission, closing, rules, seats
from bingo.features.groups.admission import Knock, check_password
from bingo.features.groups.founding import found
from bingo.features.groups.records import (
    Board,
    Group,
    Seat,
    find_group,
    live_board,
    no_such_group,
)
from bingo.rules.aliases import read_alias
from bingo.rules.keys import same_secret
from bingo.store.records import put
from bingo.store.retry import retrying, revising
from bingo.store.table import Change

__all__ = ["check_password", "found", "join", "leave", "whereabouts"]

SeatState = Literal["seated", "handedOn", "removed", "out"]


class Whereabouts(NamedTuple):
    state: SeatState
    holder_id: str | None = None  # The card in the seat.


def join(
    ctx: Context,
    board: Board,
    card: Card,
    alias: str | None,
    replaces: Card | None = None,
    *,
    knock: Knock | None = None,
    member: bool = False,
    leaves: str | None = None,
) -> Board:
    """Change a member's alias, hand their seat to a new card, or give a card a free seat.

    A `member` never gets a free seat, and keeps their alias if it is None. Anyone else must get past the
    password with `knock`; without one, the caller has admitted them. `leaves` is a group whose seat the card
    gives up in the same commit.
    """
    group_id, card_id = board.group.id, card.id
    member = member or bool(replaces or board.seat_of(card_id))
    admit = admission.door(ctx, None if member else knock, card_id)

    def named(seat: Seat) -> Seat:
        return seat if alias is None else replace(seat, alias=read_alias(alias))

    def attempt(state: tuple[Board, Card]) -> tuple[Board, Seat | None]:
        board, card = state
        if seat := board.seat_of(card.id):
            # The join that seated it may have been cut short before it could lift the mark.
            if board.group.closing and not closing.keep_open(ctx, group_id):
                raise no_such_group()
            return board.with_seat(ctx.store.save(named(seat))), None
        if member:
            seat, *along = _inherited_seat(ctx, board, replaces)
            seat = named(seat)
        else:
            admit(board.group)
            seat, along = rules.free_seat(board, card, read_alias(alias or ""), ctx.now(), secrets.choice), []
        along += admission.require_free(ctx, card, group_id, leaves)
        after = board.with_seat(seat := seats.showing(seat, card))
        # A seat given up can't be had back, so this join can't wait until afterwards to meet a new password.
        changes = seats.changes_between(ctx, board, after, given=board.group if leaves else None)
        ctx.store.commit(*changes, seats.taking(card, seat), *along)
        return after, seat

    def reread() -> tuple[Board, Card]:
        return live_board(ctx, group_id), card_record.required(card_record.find(ctx, card_id))

    board, taken = revising((board, card), reread, attempt)
    if leaves:
        closing.close_if_empty(ctx, leaves)
    return _settled(ctx, board, taken, None if leaves else admit) if taken else board


def leave(ctx: Context, board: Board, card_id: str) -> None:
    def attempt(board: Board) -> None:
        if seat := board.seat_from(card_id):  # Their new card may have taken it meanwhile.
            changes = seats.changes_between(ctx, board, rules.without(board, seat))
            ctx.store.commit(*changes, *seats.releasing(ctx, seat))

    if board.seat_of(card_id):
        with unless_gone():
            revising(board, partial(live_board, ctx, board.group.id), attempt)
        closing.close_if_empty(ctx, board.group.id)


def whereabouts(ctx: Context, board: Board, card_id: str, secret: str | None) -> Whereabouts:
    """What has become of a card's seat. One that handed it on is answered even after being discarded."""
    seat, card = board.seat_from(card_id), card_record.find(ctx, card_id)
    known = card or next((each for each in (seat.former_cards if seat else ()) if each.id == card_id), None)
    if known is None or not same_secret(secret, card_record.secret_of(ctx, known)):
        raise card_record.unproved()
    if seat:
        return Whereabouts("seated" if seat.card_id == card_id else "handedOn", seat.card_id)
    return Whereabouts("removed" if card and card.removed else "out")


def _inherited_seat(ctx: Context, board: Board, replaces: Card | None) -> tuple[Seat, Change]:
    seat = replaces and board.seat_of(replaces.id)
    old_card = seat and card_record.find(ctx, seat.card_id)
    if not (seat and old_card):
        raise Refusal(
            "forbidden", "Ya no tienes sitio en este grupo, o la clave del cartón anterior no es la suya."
        )
    return rules.handed_on(seat, old_card, board.group.race), put(replace(old_card, place=None))


def _settled(ctx: Context, board: Board, seat: Seat, admit: Callable[[Group], None] | None) -> Board:
    """A join leaves the group's record out, so see whether it has closed, or changed password or race."""
    group = find_group(ctx, seat.group_id)
    try:
        if group is None or (group.closing and not closing.keep_open(ctx, group.id)):
            raise no_such_group()
        if admit:
            admit(group)
    except Refusal:
        seats.unseat(ctx, seat)
        raise

    def enter_race() -> None:
        current = ctx.store.get(Seat, seat.key)
        if current and current.card_id == seat.card_id and not current.completed_at:
            ctx.store.save(replace(current, race=group.race))

    if group.race > seat.race:
        retrying(enter_race)
    return board.with_group(group)
