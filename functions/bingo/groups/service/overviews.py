"""Reading a board without reading all its seats.

A small group is read whole. A larger one has a stored summary, which one reader refreshes when it is old
while the others go on using it.
"""

import time
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta

from msgspec.structs import replace

from bingo import limits
from bingo.context import Context
from bingo.definitions import LIMITS
from bingo.groups.model.board import Board, live_board
from bingo.groups.model.overview import Overview, Summary, Window, milestone, summary_key, summary_partition
from bingo.groups.model.records import Group
from bingo.store.records import delete
from bingo.store.retry import retrying
from bingo.store.table import Conflict

SMALL = 20  # Up to this many members, reading them all costs about as much as reading a summary.
MOST_ROWS = 500  # In one reply. Up to this many members, a reader can ask for an exact board.
TOP = Window(0, LIMITS.top_board_rows)

_REFRESH_TIME = timedelta(seconds=5)  # After this, a reader that began a refresh is taken to have died.
_KEPT = timedelta(hours=1)
_MOST_REPEATS = 150  # More would double what the top's summary costs to read.
_WAITS, _WAIT_SECONDS = 12, 0.25


def window_for(offset: int, count: int) -> Window:
    """One that has those rows. There are few windows, since each costs a reading of the whole group."""
    for size in (TOP.size, 50):
        if offset + count <= size:
            return Window(0, size)
    step = MOST_ROWS // 2
    return Window(min(offset, LIMITS.group_seats) // step * step, MOST_ROWS + step)


def read(
    ctx: Context, group: Group, window: Window, *, exact_up_to: int = SMALL, waits: int = _WAITS
) -> tuple[Group, Overview]:
    """An overview, with the group as of then. It is never behind on the race, its winner or a handover."""
    key = summary_key(group.id, window)
    stored = ctx.store.get(Summary, key, eventual=True)
    if stored is None or (stored.overview and stored.overview.member_count <= exact_up_to):
        board = live_board(ctx, group.id, most=exact_up_to)
        if board.is_whole:
            return board.group, Overview.of(board, window)
    for waited in range(waits + 1):
        if waited:
            time.sleep(_WAIT_SECONDS)
            stored = ctx.store.get(Summary, key, eventual=True)
        if overview := _recent(stored, group, ctx.now()):
            return group, overview
        if claimed := _claim(ctx, stored or Summary(group_id=group.id, window=window, until=ctx.now())):
            return _refresh(ctx, claimed)
        if overview := _recent(stored, group, ctx.now(), _REFRESH_TIME):
            return group, overview
    board = live_board(ctx, group.id)
    return board.group, Overview.of(board, window)


def for_a_change(ctx: Context, group: Group, window: Window = TOP) -> tuple[Group, Overview]:
    """For a request that writes. It doesn't wait for a refresh: on SQLite it would be in that one's way."""
    return read(ctx, group, window, exact_up_to=MOST_ROWS, waits=0)


def whole_board(ctx: Context, group_id: str, address: str) -> Board:
    """For the few requests that need every seat. In a large group, an address may make only so many."""
    board = live_board(ctx, group_id, most=MOST_ROWS)
    if board.is_whole:
        return board
    limits.spend(ctx, limits.WHOLE_BOARDS, address)
    return live_board(ctx, group_id)


def forget(ctx: Context, group_id: str, numbers: Collection[int] | None = None) -> None:
    """Delete the summaries that may hold these seats' aliases, or all. A refresh in progress then fails."""

    def attempt() -> None:
        for stored in ctx.store.partition(summary_partition(group_id)).all(Summary):
            is_settled = numbers is not None and not stored.refreshing_since
            if not (is_settled and stored.overview and stored.overview.seats_named.isdisjoint(numbers or ())):
                ctx.store.commit(delete(stored))

    retrying(attempt)


def _recent(
    stored: Summary | None, group: Group, now: datetime, leeway: timedelta = timedelta()
) -> Overview | None:
    """A summary lasts 3 to 50 seconds by the group's size, so refreshes read 200 seats a second at most."""
    if not (stored and stored.overview and stored.made_at) or stored.milestone != milestone(group):
        return None
    lasts = timedelta(seconds=max(3, stored.overview.member_count / 200))
    return stored.overview if abs(now - stored.made_at) < lasts + leeway else None


def _claim(ctx: Context, stored: Summary) -> Summary | None:
    """None if another reader is refreshing it."""
    now = ctx.now()
    if stored.refreshing_since is None or abs(now - stored.refreshing_since) > _REFRESH_TIME:
        with suppress(Conflict):
            return ctx.store.save(replace(stored, refreshing_since=now, until=now + _KEPT))
    return None


def _refresh(ctx: Context, claimed: Summary) -> tuple[Group, Overview]:
    made_at, board = ctx.now(), live_board(ctx, claimed.group_id)
    overview = Overview.of(board, claimed.window, most_repeats=_MOST_REPEATS)
    fresh = replace(
        claimed, overview=overview, made_at=made_at, milestone=milestone(board.group), refreshing_since=None
    )
    with suppress(Conflict):
        ctx.store.save(fresh)
    return board.group, overview
