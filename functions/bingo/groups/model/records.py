"""A group's stored records: the group, its seats, and the record that reserves its name."""

import secrets
from datetime import datetime
from typing import ClassVar

from msgspec import Struct

from bingo.cards.model import FormerCard, SeatRef
from bingo.common.expiry import seat_expiry
from bingo.common.ids import is_member_id
from bingo.common.text import as_seen
from bingo.context import Context
from bingo.store.records import Record
from bingo.store.table import Key


class Group(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "group"

    id: str
    name: str
    password_hash: bytes | None  # None for an open group.
    public_board: bool
    owner_id: str | None = None  # If that member has lapsed, the longest-standing one owns it.
    race: int = 1
    race_started_at: datetime
    won_at: datetime | None = None  # Of the current race.
    last_bingo_at: datetime | None = None
    closing: bool = False  # Someone found it empty and is about to delete it.
    # TTL must take the group only after its last seat, and these two tell when without reading the seats.
    seats_expire_by: datetime
    lasting_seats: int = 0  # They hold a completed card, and so never expire.

    @property
    def key(self) -> Key:
        return group_key(self.id)

    @property
    def kept_until(self) -> datetime | None:
        return None if self.lasting_seats else self.seats_expire_by


class Name(Record, frozen=True, kw_only=True):
    """Reserves a name for one group, for as long as that is kept."""

    KIND: ClassVar[str] = "group-name"

    digest: str
    group_id: str
    until: datetime | None

    @property
    def key(self) -> Key:
        return name_key(self.digest)

    @property
    def kept_until(self) -> datetime | None:
        return self.until


class Bingo(Struct, frozen=True, array_like=True):
    race: int
    at: datetime
    seconds: int | None  # Since its card took the seat.


class Seat(Record, frozen=True, kw_only=True):
    """A member. Each commit to their card copies its progress here, so a board is made without the cards."""

    KIND: ClassVar[str] = "seat"

    group_id: str
    member_id: str
    card_id: str
    alias: str
    seniority: int  # The lowest has been there longest.
    earlier_wins: tuple[int, ...] = ()  # The races that they won with earlier cards.
    earlier_bingo: Bingo | None = None  # With an earlier card, in the race in which they took this one.
    former_cards: tuple[FormerCard, ...] = ()  # Their last few cards, for requests that still name one.
    # The rest is about their present card.
    seated_at: datetime | None = None
    race: int = 1
    marked: int = 0
    lines: int = 0
    expires_at: datetime | None = None
    completed_at: datetime | None = None
    won: bool = False
    annulled: bool = False

    @property
    def number(self) -> int:
        return number_of(self.member_id)

    @property
    def ref(self) -> SeatRef:
        return SeatRef(self.group_id, self.number)

    @property
    def key(self) -> Key:
        return seat_key(self.group_id, self.number)

    @property
    def kept_until(self) -> datetime | None:
        return self.expires_at and seat_expiry(self.expires_at)

    @property
    def races_won(self) -> tuple[int, ...]:
        return (*self.earlier_wins, self.race) if self.won else self.earlier_wins

    def is_resting(self, now: datetime) -> bool:
        """Their card has expired, and they haven't taken another."""
        return self.expires_at is not None and self.expires_at <= now

    def bingo_in(self, race: int) -> Bingo | None:
        """Their first bingo of that race that has not been annulled."""
        if self.earlier_bingo and self.earlier_bingo.race == race:
            return self.earlier_bingo
        if self.completed_at is None or self.annulled or self.race != race:
            return None
        seconds = (
            max(0, int((self.completed_at - self.seated_at).total_seconds())) if self.seated_at else None
        )
        return Bingo(race, self.completed_at, seconds)


def new_member_id(number: int) -> str:
    """It starts with the seat's number, which finds the seat. The rest tells its occupants apart."""
    return f"m{number}-{secrets.token_hex(6)}"


def number_of(member_id: str) -> int:
    return int(member_id[1:].partition("-")[0])


def group_key(group_id: str) -> Key:
    return Key(f"group#{group_id}", "group")


def seat_key(group_id: str, number: int) -> Key:
    return Key(group_key(group_id).pk, f"seat#{number:03}")


def name_key(digest: str) -> Key:
    return Key(f"group-name#{digest}", "name")


def name_digest(ctx: Context, name: str) -> str:
    return ctx.keys.token("group-name", as_seen(name))


def name_of(ctx: Context, group: Group) -> Name | None:
    """None if the name has passed to another group."""
    name = ctx.store.get(Name, name_key(name_digest(ctx, group.name)))
    return name if name and name.group_id == group.id else None


def find_group(ctx: Context, group_id: str) -> Group | None:
    return ctx.store.get(Group, group_key(group_id))


def seat_at(ctx: Context, ref: SeatRef) -> Seat | None:
    return ctx.store.get(Seat, seat_key(ref.group_id, ref.number))


def find_member(ctx: Context, group_id: str, member_id: str) -> Seat | None:
    seat = seat_at(ctx, SeatRef(group_id, number_of(member_id))) if is_member_id(member_id) else None
    return seat if seat and seat.member_id == member_id and not seat.is_gone(ctx.now()) else None
