"""How a group ends: its owner closes it, it is found empty, or TTL deletes it after its last seat."""

import time
from collections.abc import Collection
from functools import partial
from math import inf

from msgspec.structs import replace

from bingo.context import Context
from bingo.errors import Unavailable
from bingo.groups.model.board import find_live_group
from bingo.groups.model.records import Group, Seat, find_group, group_key, name_of
from bingo.groups.service import overviews, seats
from bingo.store.records import delete
from bingo.store.retry import retrying
from bingo.store.table import Change

REQUEST_SECONDS = 15  # How long a request may spend clearing seats. The gateway hangs up at 30.


def after_leaving(ctx: Context, group_id: str, numbers: Collection[int]) -> None:
    """Whoever frees seats calls this once that is committed."""
    overviews.forget(ctx, group_id, numbers)
    close_if_empty(ctx, group_id)


def close_if_empty(ctx: Context, group_id: str, *, or_lapsed: bool = False) -> bool:
    """Delete a group that has no seats, and say whether it is now gone.

    Seats that only read as lapsed are left to TTL, since the clock may be wrong, unless `or_lapsed` is set.

    A join doesn't write the group's record, so it can't conflict with the deletion by itself. So this sets
    `closing` and then lists the seats again. An earlier join shows in that list. A later one
    sees `closing` and clears it, which makes the deletion conflict.
    """

    def has_seats() -> bool:
        if or_lapsed:
            return find_live_group(ctx, group_id) is not None
        return bool(ctx.store.partition(group_key(group_id).pk, "seat#", limit=1).items)

    def attempt() -> bool:
        if group := find_group(ctx, group_id):
            if has_seats():
                return False
            marked = ctx.store.save(replace(group, closing=True))
            if has_seats():
                return False
            delete_group(ctx, marked)
        return True

    if gone := retrying(attempt):
        clear_seats(ctx, group_id, REQUEST_SECONDS)
    return gone


def keep_open(ctx: Context, group_id: str) -> bool:
    """After a join has committed, stop any `close_if_empty` in progress. False if the group has gone."""

    def attempt() -> bool:
        group = find_group(ctx, group_id)
        if group and group.closing:
            ctx.store.save(replace(group, closing=False))
        return group is not None

    return retrying(attempt)


def delete_group(ctx: Context, group: Group, *along: Change) -> None:
    """`clear_seats` must follow."""
    ctx.store.commit(*(delete(record) for record in (group, name_of(ctx, group)) if record), *along)


def clear_seats(ctx: Context, group_id: str, seconds: float = inf) -> int:
    """Delete the seats of a deleted group, and return how many there were. Cards and diplomas stay.

    It takes several commits, and can be repeated. That is safe, since a seat with no group is ignored.
    """

    def clear_some() -> int:
        if time.monotonic() > deadline:
            raise Unavailable("A closed group has more seats than one request can clear")
        some = ctx.store.partition(group_key(group_id).pk, "seat#", limit=seats.PER_COMMIT).all(Seat)
        if some:
            ctx.store.commit(
                *map(delete, some), *(each for seat in some for each in seats.releasing(ctx, seat))
            )
        return len(some)

    deadline = time.monotonic() + seconds
    overviews.forget(ctx, group_id)
    return sum(iter(partial(retrying, clear_some), 0))
