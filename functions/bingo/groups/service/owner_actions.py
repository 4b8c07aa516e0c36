"""What a group's owner can do. A commit holds only if the group and the asker's seat are unchanged."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from bingo.cards.model import Card
from bingo.context import Context
from bingo.errors import Refusal, unless_gone
from bingo.groups.model.board import Board, live_group
from bingo.groups.model.overview import Overview, Row, Window
from bingo.groups.model.records import Group, Seat, find_member
from bingo.groups.rules import moves
from bingo.groups.rules.aliases import as_sought
from bingo.groups.service import admission, closing, leaving, overviews, seats
from bingo.groups.service.seats import Membership
from bingo.store.records import put, unchanged
from bingo.store.retry import retrying
from bingo.store.table import Conflict


def change(
    ctx: Context, group_id: str, card: Card, *, password: str | UnsetType | None, owner_id: str | UnsetType
) -> Group:
    """Set the password, hand the group over, or both."""
    _owner(ctx, group_id, card)  # Checked first, since hashing is slow.
    hashed = UNSET if password is UNSET else admission.hashed(group_id, password)

    def attempt() -> Group:
        group, seat = _owner(ctx, group_id, card)
        after = group if hashed is UNSET else replace(group, password_hash=hashed)
        if owner_id is not UNSET:
            if find_member(ctx, group_id, owner_id) is None:
                raise Refusal("not_found", "Ese miembro no está en el grupo.")
            after = replace(after, owner_id=owner_id)
        return ctx.store.save(after, unchanged(seat))

    return retrying(attempt)


def start_race(ctx: Context, group_id: str, card: Card, after: int) -> Group:
    """Start the race that follows `after`. In time, any member may."""

    def attempt() -> Group:
        group, seat, overview = _member(ctx, group_id, card)
        started = moves.next_race(group, overview, seat, after, ctx.now())
        return group if started == group else ctx.store.save(started, unchanged(seat))

    return retrying(attempt)


def annul(ctx: Context, group_id: str, card: Card, won_at: datetime, address: str) -> Board:
    def attempt() -> Board:
        group, seat = _owner(ctx, group_id, card)
        board = overviews.whole_board(ctx, group_id, address)
        if board.group != group:
            raise Conflict
        after = moves.annulled(board, won_at)
        if after is not board:
            changed = [
                put(new) for old, new in zip(board.members, after.members, strict=True) if new is not old
            ]
            ctx.store.commit(*seats.given([put(after.group), *changed], seat))
        return after

    return retrying(attempt)


def find(ctx: Context, group_id: str, card: Card, alias: str, address: str) -> tuple[Board, list[Row]]:
    """The members whose aliases hold this text, the newest first."""
    _owner(ctx, group_id, card)
    board, sought = overviews.whole_board(ctx, group_id, address), as_sought(alias.strip())
    rows = {row.member_id: row for row in Overview.of(board, Window(0, len(board.members))).rows}
    newest_first = (rows[seat.member_id] for seat in reversed(board.members))
    return board, [row for row in newest_first if sought in as_sought(row.shown_as)]


def remove(ctx: Context, group_id: str, card: Card, member_ids: Sequence[str]) -> None:
    with unless_gone():
        _owner(ctx, group_id, card)
        leaving.unseat(ctx, group_id, member_ids, by_owner=partial(_owner, ctx, group_id, card))


def close(ctx: Context, group_id: str, card: Card) -> None:
    """It leaves the seats to `closing.close_if_empty`."""

    def attempt() -> None:
        group, seat = _owner(ctx, group_id, card)
        closing.delete_group(ctx, group, unchanged(seat))

    with unless_gone():
        retrying(attempt)


def _member(ctx: Context, group_id: str, card: Card) -> tuple[Group, Seat, Overview]:
    group = live_group(ctx, group_id)
    if (seat := seats.seat_in(ctx, group_id, card)) is None:
        raise Refusal("forbidden", "Ese cartón no tiene sitio en el grupo.")
    group, overview = overviews.for_a_change(ctx, group)
    return group, seat, overview


def _owner(ctx: Context, group_id: str, card: Card) -> Membership:
    group, seat, overview = _member(ctx, group_id, card)
    if seat.member_id != overview.owner.member_id:
        raise Refusal("forbidden", "Eso solo puede hacerlo quien administra el grupo.")
    return Membership(group, seat)
