"""What is shown of a board: its counts, some of its rows, and enough to place any other member.

An overview is small whatever the group's size, so a large group stores one, and its members read that.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import accumulate, islice, pairwise
from typing import ClassVar, NamedTuple, Self

from msgspec import Struct

from bingo.groups.model.board import Board
from bingo.groups.model.records import Bingo, Group, Seat, number_of
from bingo.groups.rules.aliases import repeat_numbers, shown_as
from bingo.store.records import Record
from bingo.store.table import Key

_HONOURED = 5


class Window(NamedTuple):
    """Which rows of the standings an overview has."""

    first: int
    size: int


class Row(Struct, frozen=True, array_like=True):
    """A seat as others may see it, so with nothing that leads to its card."""

    member_id: str
    alias: str
    repeat: int | None  # The number that tells them from longer-standing members with the same alias.
    place: int | None
    race: int
    marked: int
    lines: int
    expires_at: datetime | None
    expired: bool
    completed_at: datetime | None
    annulled: bool
    races_won: tuple[int, ...]
    bingo: Bingo | None  # In the current race, with this card or an earlier one.

    @property
    def shown_as(self) -> str:
        return shown_as(self.alias, self.repeat)


class Named(Struct, frozen=True, array_like=True):
    member_id: str
    shown_as: str
    wins: int


class Ranking(Struct, frozen=True):
    """Everyone who has a place but the winner, with no names."""

    bingos: list[int]  # Their times in milliseconds. To save room, each is counted from the one before.
    levels: list[tuple[int, int, int]]  # For those with no bingo: marks, lines, and how many have those.
    repeats: dict[int, int]  # By seat number.

    def rows(self, group: Group, seats: Iterable[Seat], now: datetime) -> Iterator[Row]:
        """The seats may be newer than the ranking."""
        race, times = group.race, list(accumulate(self.bingos))
        first = 2 if group.won_at else 1  # The first place stays taken if its winner goes.
        for seat in seats:
            place, bingo = None, seat.bingo_in(race)
            if race in seat.races_won:
                place = 1
            elif bingo:
                place = first + bisect_left(times, _milliseconds(bingo.at))
            elif _is_racing(seat, race, now):
                ahead = (count for *level, count in self.levels if level > [seat.marked, seat.lines])
                place = first + len(times) + sum(ahead)
            yield Row(
                member_id=seat.member_id,
                alias=seat.alias,
                repeat=self.repeats.get(seat.number),
                place=place,
                race=seat.race,
                marked=seat.marked,
                lines=seat.lines,
                expires_at=seat.expires_at,
                expired=seat.is_resting(now),
                completed_at=seat.completed_at,
                annulled=seat.annulled,
                races_won=seat.races_won,
                bingo=bingo,
            )


class Overview(Struct, frozen=True, kw_only=True, rename="camel"):
    member_count: int
    playing: int  # Those who have a place.
    resting: int
    last_seniority: int
    last_expiry: datetime | None  # Of this race's cards.
    owner: Named
    heir: Named | None
    winner: Named | None
    last_winner: Named | None  # Of the race before.
    honours: list[Named]  # Those who have won most.
    honoured: int  # How many members have won a race.
    ranking: Ranking
    rows: list[Row]

    @classmethod
    def of(cls, board: Board, window: Window, *, most_repeats: int | None = None) -> Self:
        """The board must be whole, and have a member."""
        group, members, now, race = board.group, board.members, board.now, board.group.race
        numbers = repeat_numbers([seat.alias for seat in members])
        repeats = {seat.number: number for seat, number in zip(members, numbers, strict=True) if number}

        def named(seat: Seat) -> Named:
            return Named(seat.member_id, shown_as(seat.alias, repeats.get(seat.number)), len(seat.races_won))

        winner, last_winner, heir = board.winner_of(race), board.winner_of(race - 1), board.heir
        others = [(seat, seat.bingo_in(race)) for seat in members if seat is not winner]
        times = sorted(_milliseconds(bingo.at) for _, bingo in others if bingo)
        gaps = [later - earlier for earlier, later in pairwise([0, *times])]
        racing = Counter((s.marked, s.lines) for s, bingo in others if not bingo and _is_racing(s, race, now))
        levels = [(*level, count) for level, count in sorted(racing.items(), reverse=True)]
        shown = board.standings[window.first :][: window.size]
        champions = sorted((seat for seat in members if seat.races_won), key=lambda s: -len(s.races_won))
        return cls(
            member_count=len(members),
            playing=bool(winner) + len(times) + racing.total(),
            resting=sum(seat.is_resting(now) for seat in members),
            last_seniority=members[-1].seniority,
            last_expiry=max((s.expires_at for s in members if s.expires_at and s.race == race), default=None),
            owner=named(board.owner),
            heir=named(heir) if heir else None,
            winner=named(winner) if winner else None,
            last_winner=named(last_winner) if last_winner else None,
            honours=[named(seat) for seat in champions[:_HONOURED]],
            honoured=len(champions),
            ranking=Ranking(gaps, levels, dict(islice(repeats.items(), most_repeats))),
            rows=list(Ranking(gaps, levels, repeats).rows(group, shown, now)),
        )

    @property
    def seats_named(self) -> set[int]:
        """The numbers of the seats whose aliases it holds."""
        named = (self.owner, self.heir, self.winner, self.last_winner, *self.honours, *self.rows)
        return {number_of(each.member_id) for each in named if each}


Milestone = tuple[int, datetime | None, str | None]


def milestone(group: Group) -> Milestone:
    """What an overview may never be behind on: the race, its win and a handover."""
    return group.race, group.won_at, group.owner_id


class Summary(Record, frozen=True, kw_only=True):
    """A stored overview. It is only a copy, so deleting it loses nothing."""

    KIND: ClassVar[str] = "group-summary"

    group_id: str
    window: Window
    until: datetime
    overview: Overview | None = None  # None until its first refresh ends.
    made_at: datetime | None = None
    milestone: Milestone | None = None
    refreshing_since: datetime | None = None  # A reader is making a new one, so the others needn't.

    @property
    def key(self) -> Key:
        return summary_key(self.group_id, self.window)

    @property
    def kept_until(self) -> datetime:
        return self.until


def summary_partition(group_id: str) -> str:
    return f"group-summary#{group_id}"


def summary_key(group_id: str, window: Window) -> Key:
    return Key(summary_partition(group_id), f"rows#{window.first}+{window.size}")


def _is_racing(seat: Seat, race: int, now: datetime) -> bool:
    return seat.race == race and not seat.annulled and not seat.is_resting(now)


def _milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)
