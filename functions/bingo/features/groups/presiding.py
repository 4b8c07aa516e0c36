"""What a group's owner can do. Each move is judged on the board that it commits against."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from msgspec.structs import replace

from bingo.errors import unless_gone
from bingo.features.card_record import Card
from bingo.features.context import Context
from bingo.features.groups import admission, rules, seats
from bingo.features.groups.records import Board, live_board
from bingo.store.retry import revising


def set_password(ctx: Context, board: Board, card: Card, password: str | None) -> Board:
    rules.owner(board, card.id)  # Nobody else gets to spend a hash.
    hashed = admission.hashed(board.group.id, password)

    def move(board: Board) -> Board:
        rules.owner(board, card.id)
        return board.with_group(replace(board.group, password_hash=hashed))

    return _make(ctx, board, card, move)


def start_race(ctx: Context, board: Board, card: Card, after: int) -> Board:
    """Start the race that follows `after`. Once a win is a week old, any member may."""
    return _make(
        ctx, board, card, lambda board: rules.next_race(board, rules.member(board, card.id), after, ctx.now())
    )


def annul(ctx: Context, board: Board, card: Card, won_at: datetime) -> Board:
    def move(board: Board) -> Board:
        rules.owner(board, card.id)
        return rules.annulled(board, won_at)

    return _make(ctx, board, card, move)


def remove(ctx: Context, board: Board, card: Card, card_id: str) -> None:
    """Remove the member who holds that card, or who held it: taking a new one is no way to stay."""

    def attempt(board: Board) -> None:
        owner, seat = rules.owner(board, card.id), board.seat_from(card_id)
        if seat and seat != owner:
            changes = seats.changes_between(ctx, board, rules.without(board, seat), given=owner)
            ctx.store.commit(*changes, *seats.releasing(ctx, seat, removed=True))

    with unless_gone():
        revising(board, partial(live_board, ctx, board.group.id), attempt)


def _make(ctx: Context, board: Board, card: Card, move: Callable[[Board], Board]) -> Board:
    def attempt(board: Board) -> Board:
        if (after := move(board)) != board:
            ctx.store.commit(*seats.changes_between(ctx, board, after, given=board.seat_of(card.id)))
        return after

    return revising(board, partial(live_board, ctx, board.group.id), attempt)
