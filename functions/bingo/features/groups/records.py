"""A group's records, and what is derived from them on reading.

TTL deletes records with no code running, so nothing stores who owns a group, how many it holds or whether
it still exists: all that follows from its live seats.
"""

import unicodedata
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import ClassVar

from bingo.errors import Refusal
from bingo.features.card_record import Stub
from bingo.features.context import Context
from bingo.rules.aliases import told_apart
from bingo.store.records import Record
from bingo.store.table import Key

SEATS = 500


class Group(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "group"
    FORMAT: ClassVar[int] = 2

    id: str
    name: str
    password_hash: bytes | None  # None for an open group.
    public_board: bool
    lease: datetime | None  # Later than any seat's expiry. None while a seat's card is completed.
    won_at: datetime | None = None  # Of the current race.
    closing: bool = False  # Someone found it empty and is about to delete it.
    race: int = 1
    last_bingo_at: datetime | None = None
    claim: str | None = None  # The digest that keeps its name, if it isn't that of the name as spelled.

    @property
    def stored_format(self) -> int:
        return 2 if self.race > 1 or self.claim else 1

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
    FORMAT: ClassVar[int] = 2

    group_id: str
    number: int
    card_id: str
    alias: str
    seniority: int  # The lowest has been there longest.
    earlier_wins: tuple[int, ...] = ()  # The races won with cards that have handed the seat on.
    former_cards: tuple[Stub, ...] = ()  # The last few of those, for requests that still name one.
    # The rest is about its present card.
    race: int = 1
    marked: int = 0
    lines: int = 0
    expires_at: datetime | None = None
    completed_at: datetime | None = None
    won: bool = False
    annulled: bool = False

    @property
    def stored_format(self) -> int:
        return 2 if self.race > 1 or self.annulled or self.earlier_wins else 1

    @property
    def races_won(self) -> tuple[int, ...]:
        return (*self.earlier_wins, self.race) if self.won else self.earlier_wins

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
    name = ctx.store.get(Name, name_key(group.claim or name_digest(ctx, group.name)))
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
    def champion(self) -> Seat | None:
        """The member who won this race, whichever card they hold."""
        return next((seat for seat in self.members if self.group.race in seat.races_won), None)

    @property
    def winner(self) -> Seat | None:
        """The champion, while they hold the card that won."""
        return next((seat for seat in self.members if seat.won and seat.race == self.group.race), None)

    @property
    def standings(self) -> list[Seat]:
        def rank(seat: Seat) -> tuple[int, bool, int, int, float]:
            tier = 2 if seat.race < self.group.race else 1 if seat.annulled else 0
            finished = seat.completed_at.timestamp() if seat.completed_at else float("inf")
            return tier, not seat.won, -seat.marked, -seat.lines, finished

        return sorted(self.members, key=rank)

    @cached_property
    def places(self) -> dict[str, int]:
        """For each card still in the race. Cards that are level share a place, and a win keeps the first."""
        running = [seat for seat in self.standings if seat.race == self.group.race and not seat.annulled]
        first = 2 if self.group.won_at and not self.winner else 1
        levels: dict[object, int] = {}
        return {
            seat.card_id: levels.setdefault((seat.won, seat.marked, seat.lines, seat.completed_at), place)
            for place, seat in enumerate(running, first)
        }

    @property
    def completed(self) -> set[str]:
        """The ids of its cards that have a bingo."""
        return {seat.card_id for seat in self.members if seat.completed_at}

    @cached_property
    def shown_as(self) -> dict[str, str]:
        """For each card's id, a name that no other member has."""
        names = told_apart([seat.alias for seat in self.members])
        return {seat.card_id: name for seat, name in zip(self.members, names, strict=True)}

    def seat_of(self, card_id: str) -> Seat | None:
        return next((seat for seat in self.members if seat.card_id == card_id), None)

    def seat_from(self, card_id: str) -> Seat | None:
        """The seat that this card holds, or else one that it has handed on."""
        heirs = (seat for seat in self.members for former in seat.former_cards if former.id == card_id)
        return self.seat_of(card_id) or next(heirs, None)

    def with_seat(self, seat: Seat) -> "Board":
        others = [each for each in self.members if each.number != seat.number]
        return Board(self.group, _by_seniority([*others, seat]), self.lapsed)

    def with_group(self, group: Group) -> "Board":
        return Board(group, self.members, self.lapsed)


def _by_seniority(seats: list[Seat]) -> list[Seat]:
    return sorted(seats, key=lambda seat: (seat.seniority, seat.number))


def find_group(ctx: Context, group_id: str) -> Group | None:
    return ctx.store.get(Group, group_key(group_id))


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
