"""A group with all its seats, and what follows from them.

TTL deletes seats with no code running. So how many members a group has, who owns it and whether it still
exists are all worked out from its live seats.
"""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from bingo.context import Context
from bingo.errors import Refusal
from bingo.groups.model.records import Group, Seat, group_key

_FEW = 7  # With the group's own record, they cost one read unit.


@dataclass(frozen=True)
class Board:
    group: Group
    members: list[Seat]  # Longest-standing first.
    now: datetime
    is_whole: bool = True

    @cached_property
    def owner(self) -> Seat:
        return next((seat for seat in self.members if seat.member_id == self.group.owner_id), self.members[0])

    @property
    def heir(self) -> Seat | None:
        return next((seat for seat in self.members if seat is not self.owner), None)

    def winner_of(self, race: int) -> Seat | None:
        """The member, whichever card they hold."""
        return next((seat for seat in self.members if race in seat.races_won), None)

    @cached_property
    def standings(self) -> list[Seat]:
        """The winner, the other bingos in order and this race's cards. Then annulled cards, those of earlier
        races, and the members who are resting."""
        race = self.group.race

        def rank(seat: Seat) -> tuple[float, ...]:
            if race in seat.races_won:
                return (0,)
            if bingo := seat.bingo_in(race):
                return 1, bingo.at.timestamp()
            tier = 5 if seat.is_resting(self.now) else 4 if seat.race < race else 3 if seat.annulled else 2
            return tier, -seat.marked, -seat.lines

        return sorted(self.members, key=rank)

    def seat_from(self, card_id: str) -> Seat | None:
        """The seat that this card holds, or else one that it has handed on."""
        holders = (seat for seat in self.members if seat.card_id == card_id)
        heirs = (seat for seat in self.members for former in seat.former_cards if former.id == card_id)
        return next(holders, None) or next(heirs, None)


def read_board(ctx: Context, group_id: str, *, most: int | None = None) -> Board | None:
    """The group as it is stored, even with nobody left. If it has over `most` seats, only some are read."""
    records = ctx.store.partition(group_key(group_id).pk, limit=most and most + 2)
    if (group := records.one(Group)) is None:
        return None
    now, seats = ctx.now(), records.all(Seat)
    members = [seat for seat in seats if not (seat.is_resting(now) and seat.is_gone(now))]
    members.sort(key=lambda seat: (seat.seniority, seat.number))
    return Board(group, members, now, is_whole=most is None or len(seats) <= most)


def live_board(ctx: Context, group_id: str, *, most: int | None = None) -> Board:
    board = read_board(ctx, group_id, most=most)
    if board is None or (board.is_whole and not board.members):
        raise no_such_group()
    return board


def find_live_group(ctx: Context, group_id: str) -> Group | None:
    """A group with nobody left is gone. Its first few seats nearly always show that somebody is."""
    board = read_board(ctx, group_id, most=_FEW - 1)
    if board and not (board.members or board.is_whole):
        board = read_board(ctx, group_id)
    return board.group if board and board.members else None


def live_group(ctx: Context, group_id: str) -> Group:
    if (group := find_live_group(ctx, group_id)) is None:
        raise no_such_group()
    return group


def no_such_group() -> Refusal:
    return Refusal("not_found", "No consta ese grupo: no existe, lo han cerrado o se ha quedado vacío.")
