"""How a group ends: its owner closes it, it is found empty, or its lease runs out."""

from functools import partial

from msgspec.structs import replace

from bingo.features.card_record import Card
from bingo.features.context import Context
from bingo.features.groups import rules, seats
from bingo.features.groups.records import (
    Board,
    Group,
    Seat,
    find_group,
    group_key,
    name_of,
    no_such_group,
    read_board,
)
from bingo.store.records import delete, of_kind, unchanged
from bingo.store.retry import retrying
from bingo.store.table import MAX_CHANGES, Change

_SEATS_A_COMMIT = MAX_CHANGES // 2  # Each with its card.


def close(ctx: Context, group_id: str, *, by: Card | None = None) -> int:
    """Delete a group, and return how many seats it had. Cards and diplomas stay. `by` must own it."""

    def attempt() -> None:
        if board := read_board(ctx, group_id):
            still_owner = [unchanged(rules.owner(board, by.id))] if by and board.members else []
            _delete(ctx, board.group, *still_owner)

    retrying(attempt)
    return _clear_seats(ctx, group_id)


def close_if_empty(ctx: Context, group_id: str) -> bool:
    """Delete a group that nobody is in, and say whether it is now gone.

    A join leaves the group's record out of its commit, so one may land at any moment. The group is therefore
    marked first and listed again: an earlier join shows in that list, and a later one sees the mark and lifts
    it, which makes the deletion lose.
    """

    def attempt() -> bool:
        board = read_board(ctx, group_id)
        if board is None or board.members:
            return board is None
        marked = ctx.store.save(replace(board.group, closing=True))
        board = read_board(ctx, group_id)
        if board and board.members:
            return False
        _delete(ctx, marked)
        return True

    if gone := retrying(attempt):
        _clear_seats(ctx, group_id)
    return gone


def keep_open(ctx: Context, group_id: str) -> bool:
    """The joiner's half of `close_if_empty`, for after its commit. False if the group has gone."""

    def attempt() -> bool:
        group = find_group(ctx, group_id)
        if group and group.closing:
            ctx.store.save(replace(group, closing=False))
        return group is not None

    return retrying(attempt)


def visit(ctx: Context, group_id: str) -> Board:
    """A live board, for a reader. A group that nothing would ever delete is seen to on the way."""
    board = read_board(ctx, group_id)
    if board and _is_stranded(board):
        _let_lapse(ctx, board)
    if board is None or not board.members:
        raise no_such_group()
    return board


def let_stranded_lapse(ctx: Context) -> int:
    """Does the same for the groups that nobody visits, and counts them. It scans the store."""
    unleased = [group.id for group in of_kind(Group, ctx.store.table.scan()) if group.lease is None]
    boards = (read_board(ctx, group_id) for group_id in unleased)
    stranded = [board for board in boards if board and _is_stranded(board)]
    for board in stranded:
        _let_lapse(ctx, board)
    return len(stranded)


def _is_stranded(board: Board) -> bool:
    """A group stored at format 1 may have no lease although its last completed card has gone."""
    return board.group.lease is None and not board.completed


def _let_lapse(ctx: Context, board: Board) -> None:
    def attempt() -> None:
        if (fresh := read_board(ctx, board.group.id)) and _is_stranded(fresh):
            ctx.store.commit(*seats.changes_between(ctx, fresh, fresh))

    if board.members:
        retrying(attempt)
    else:
        close_if_empty(ctx, board.group.id)


def _delete(ctx: Context, group: Group, *along: Change) -> None:
    ctx.store.commit(*(delete(record) for record in (group, name_of(ctx, group)) if record), *along)


def _clear_seats(ctx: Context, group_id: str) -> int:
    """Too many for one commit, but a seat without its group already counts for nothing."""

    def clear_some() -> int:
        some = ctx.store.partition(group_key(group_id).pk).all(Seat)[:_SEATS_A_COMMIT]
        if some:
            ctx.store.commit(
                *map(delete, some), *(each for seat in some for each in seats.releasing(ctx, seat))
            )
        return len(some)

    return sum(iter(partial(retrying, clear_some), 0))
