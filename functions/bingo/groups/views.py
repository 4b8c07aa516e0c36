"""A group and its board as the API gives them. No view has the id of a card that isn't the asker's."""

from datetime import datetime
from typing import Literal, Self

from msgspec.structs import replace

from bingo.cards.model import Cell
from bingo.cards.rules.card import Mark
from bingo.groups.model.overview import Named, Overview, Row
from bingo.groups.model.records import Group, Seat
from bingo.groups.rules import moves
from bingo.groups.service import leaving
from bingo.http.request import Schema

JoinPolicy = Literal["open", "password"]


class GroupView(Schema, frozen=True):
    id: str
    name: str
    join_policy: JoinPolicy
    public_board: bool
    member_count: int
    race: int
    race_won: bool
    race_started_at: datetime

    @classmethod
    def of(cls, group: Group, member_count: int) -> Self:
        return cls(
            id=group.id,
            name=group.name,
            join_policy=_policy(group),
            public_board=group.public_board,
            member_count=member_count,
            race=group.race,
            race_won=group.won_at is not None,
            race_started_at=group.race_started_at,
        )


class Member(Schema, frozen=True):
    member_id: str
    card_id: str | None
    alias: str
    shown_as: str
    is_owner: bool
    is_winner: bool
    place: int | None
    race: int
    marked: int
    lines: int
    expires_at: datetime | None
    expired: bool
    completed_at: datetime | None
    annulled: bool
    races_won: tuple[int, ...]
    bingo_at: datetime | None
    bingo_seconds: int | None

    @classmethod
    def of(cls, row: Row, race: int, owner_id: str, own: Seat | None) -> Self:
        return cls(
            member_id=row.member_id,
            card_id=own.card_id if own and own.member_id == row.member_id else None,
            alias=row.alias,
            shown_as=row.shown_as,
            is_owner=row.member_id == owner_id,
            is_winner=race in row.races_won,
            place=row.place,
            race=row.race,
            marked=row.marked,
            lines=row.lines,
            expires_at=row.expires_at,
            expired=row.expired,
            completed_at=row.completed_at,
            annulled=row.annulled,
            races_won=row.races_won,
            bingo_at=row.bingo.at if row.bingo else None,
            bingo_seconds=row.bingo.seconds if row.bingo else None,
        )


class Honour(Schema, frozen=True):
    shown_as: str
    wins: int


class Standings(Schema, frozen=True):
    race: int
    race_started_at: datetime
    won_at: datetime | None
    anyone_may_start_at: datetime | None
    join_policy: JoinPolicy
    member_count: int
    playing_count: int
    resting_count: int
    leader_count: int
    winner_card_id: str | None
    owner_card_id: str | None
    heir_card_id: str | None
    winner_alias: str | None
    last_winner_alias: str | None
    owner_alias: str
    heir_alias: str | None
    honours: list[Honour]
    honoured_count: int
    members: list[Member]
    you: Member | None

    @classmethod
    def of(cls, group: Group, overview: Overview, rows: list[Row], own: Seat | None, now: datetime) -> Self:
        """The asker's row is made from their seat, which may be newer than the overview."""

        def own_card(named: Named | None) -> str | None:
            return own.card_id if own and named and named.member_id == own.member_id else None

        def member(row: Row) -> Member:
            return Member.of(row, group.race, overview.owner.member_id, own)

        you = next(overview.ranking.rows(group, [own] if own else [], now), None)
        if you and (listed := next((row for row in rows if row.member_id == you.member_id), None)):
            you = replace(you, repeat=listed.repeat)
            rows = [you if row is listed else row for row in rows]
            rows.sort(key=lambda row: (row.place is None, row.place or 0))
        levels = overview.ranking.levels
        return cls(
            race=group.race,
            race_started_at=group.race_started_at,
            won_at=group.won_at,
            anyone_may_start_at=moves.anyone_may_start_at(group, overview, now),
            join_policy=_policy(group),
            member_count=overview.member_count,
            playing_count=overview.playing,
            resting_count=overview.resting,
            leader_count=levels[0][-1] if levels and not group.won_at else 0,
            winner_card_id=own_card(overview.winner) if own and own.won else None,
            owner_card_id=own_card(overview.owner),
            heir_card_id=own_card(overview.heir),
            winner_alias=overview.winner.shown_as if overview.winner else None,
            last_winner_alias=overview.last_winner.shown_as if overview.last_winner else None,
            owner_alias=overview.owner.shown_as,
            heir_alias=overview.heir.shown_as if overview.heir else None,
            honours=[Honour(each.shown_as, each.wins) for each in overview.honours],
            honoured_count=overview.honoured,
            members=[member(row) for row in rows],
            you=member(you) if you else None,
        )


class FoundMembers(Schema, frozen=True):
    count: int  # Of those that match, which may be more than are listed.
    members: list[Member]


class Squares(Schema, frozen=True):
    cells: list[Cell | None]
    marks: list[Mark]


class SeatStatus(Schema, frozen=True):
    state: leaving.SeatState
    card_id: str | None


def _policy(group: Group) -> JoinPolicy:
    return "password" if group.password_hash else "open"
