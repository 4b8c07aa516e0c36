"""A group's records, and what is derived from them on reading.

TTL deletes records with no code running, so nothing stores who owns a group, how many it holds or whether
it still exists: all that follows from its live seats.
"""

import unicodedata
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from bingo.errors import Refusal
from bingo.features.context import Context
from bingo.store.records import Record
from bingo.store.table import Key

SEATS = 200


class Group(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "group"

    id: str
    name: str
    password_hash: bytes | None  # None for an open group.
    public_board: bool
    lease: datetime | None  # Later than any seat's expiry. None once won, as a completed seat never expires.
    won_at: datetime | None = None
    closing: bool = False  # Someone found it empty and is about to delete it.

    @property
    def key(self) -> Key:
        return group_key(self.id)

    @property
    def kept_until(self) -> datetime | None:
        return self.lease


class Name(Record, frozen=True, kw_only=True):
    """Keeps a name for one group."""

    KIND: ClassVar[str] = "group-name"

    digest: str
    group_id: str
    lease: datetime | None

    @property
    def key(self) -> Key:
        return name_key(self.digest)

    @property
    def kept_until(self) -> datetime | None:
        return self.lease


class Seat(Record, frozen=True, kw_only=True):
    """A member. It copies its card's progress in the card's own commit, so a board is one list call."""

    KIND: ClassVar[str] = "seat"

    group_id: str
    number: int
    card_id: str
    alias: str
    seniority: int  # The lowest has been there longest.
    marked: int = 0
    lines: int = 0
    expires_at: datetime | None = None
    completed_at: datetime | None = None
    won: bool = False

    @property
    def key(self) -> Key:
        return seat_key(self.group_id, self.number)

    @property
    def kept_until(self) -> datetime | None:
        return self.expires_at


def group_key(group_id: str) -> Key:
    return Key(f"group#{group_id}", "group")


def seat_key(group_id: str, number: int) -> Key:
    return Key(group_key(group_id).pk, f"seat#{number:03}")


def name_key(digest: str) -> Key:
    return Key(f"group-name#{digest}", "name")


def name_digest(ctx: Context, name: str) -> str:
    return ctx.keys.token("group-name", unicodedata.normalize("NFC", name.casefold()))


def name_of(ctx: Context, group: Group) -> Name | None:
    """None if the name has passed to another group."""
    name = ctx.store.get(Name, name_key(name_digest(ctx, group.name)))
    return name if name and name.group_id == group.id else None


@dataclass(frozen=True)
class Board:
    group: Group
    members: list[Seat]  # Longest-standing first.
    lapsed: list[Seat]  # Of cards that have expired; free to take.

    @property
    def owner(self) -> Seat:
        return self.members[0]

    @property
    def winner(self) -> Seat | None:
        return next((seat for seat in self.members if seat.won), None)

    @property
    def standings(self) -> list[Seat]:
        def rank(seat: Seat) -> tuple[bool, int, int, float]:
            finished = seat.completed_at.timestamp() if seat.completed_at else float("inf")
            return not seat.won, -seat.marked, -seat.lines, finished

        return sorted(self.members, key=rank)

    def seat_of(self, card_id: str) -> Seat | None:
        return next((seat for seat in self.members if seat.card_id == card_id), None)

    def with_seat(self, seat: Seat) -> "Board":
        others = [each for each in self.members if each.number != seat.number]
        return Board(self.group, _by_seniority([*others, seat]), self.lapsed)


def _by_seniority(seats: list[Seat]) -> list[Seat]:
    return sorted(seats, key=lambda seat: (seat.seniority, seat.number))


def read_board(ctx: Context, group_id: str) -> Board | None:
    """The group as it is stored, even with nobody left in it."""
    records = ctx.store.partition(group_key(group_id).pk)
    if (group := records.one(Group)) is None:
        return None
    now = ctx.now()
    seats = _by_seniority(records.all(Seat))
    return Board(
        group,
        members=[seat for seat in seats if not seat.is_gone(now)],
        lapsed=[seat for seat in seats if seat.is_gone(now)],
    )


def find_board(ctx: Context, group_id: str) -> Board | None:
    """A group with nobody left is gone."""
    board = read_board(ctx, group_id)
    return board if board and board.members else None


def live_board(ctx: Context, group_id: str) -> Board:
    if (board := find_board(ctx, group_id)) is None:
        raise no_such_group()
    return board


def no_such_group() -> Refusal:
    return Refusal("not_found", "No consta ese grupo: no existe, lo han cerrado o se ha quedado vacío.")
