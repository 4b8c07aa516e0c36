"""How a group ends: its owner closes it, or it is found empty."""

from msgspec.structs import replace

from bingo.features.context import Context
from bingo.features.groups.records import Group, Seat, group_key, name_of, read_board
from bingo.features.groups.seats import unseat
from bingo.store.records import delete
from bingo.store.retry import retrying


def close(ctx: Context, group_id: str) -> int:
    """Delete a group, and return how many seats it had. Cards and diplomas stay."""

    def attempt() -> None:
        if group := ctx.store.get(Group, group_key(group_id)):
            _delete(ctx, group)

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
        group = ctx.store.get(Group, group_key(group_id))
        if group and group.closing:
            ctx.store.save(replace(group, closing=False))
        return group is not None

    return retrying(attempt)


def _delete(ctx: Context, group: Group) -> None:
    ctx.store.commit(*(delete(record) for record in (group, name_of(ctx, group)) if record))


def _clear_seats(ctx: Context, group_id: str) -> int:
    """Too many for one commit, but a seat without its group already counts for nothing."""
    seats = ctx.store.partition(group_key(group_id).pk).all(Seat)
    for seat in seats:
        unseat(ctx, seat)
    return len(seats)
