"""What each move does to a group and its seats, and who may make it."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from msgspec.structs import replace

from bingo.cards.model import Card, FormerCard
from bingo.cards.rules.card import lines, marked
from bingo.common.expiry import card_expiry
from bingo.errors import Refusal
from bingo.groups.model.board import Board
from bingo.groups.model.overview import Overview
from bingo.groups.model.records import Group, Seat

OWNERS_TURN = timedelta(days=7)  # After a win, how long only the owner may start the next race.
FORMER_CARDS = 3
_SLACK = timedelta(days=31)  # A group is kept this much longer than needed, so few joins rewrite its record.
_TICK = timedelta(milliseconds=1)  # The finest time that a browser keeps.


def seniority(overview: Overview, now: datetime) -> int:
    """Joins don't see one another until they have committed, so the clock puts newcomers in order."""
    return max(overview.last_seniority + 1, int(now.timestamp() * 1000))


def showing(seat: Seat, card: Card) -> Seat:
    """The seat with a copy of its card's progress."""
    marks = card.sung_marks or card.marks
    return replace(
        seat,
        marked=marked(marks),
        lines=lines(marks),
        expires_at=card.expires_at,
        completed_at=card.completed_at,
    )


def seated(seat: Seat, card: Card, group: Group, now: datetime) -> Seat:
    """The seat with this card in it. A card that is older than the race has a head start, so it stays out."""
    is_in_race = group.race == 1 or card.created_at >= group.race_started_at
    race = group.race if is_in_race else group.race - 1
    return showing(replace(seat, card_id=card.id, seated_at=now, race=race, won=False, annulled=False), card)


def handed_on(seat: Seat, old_card: Card, race: int) -> Seat:
    """The member keeps their alias, seniority and wins, and their bingo in this race."""
    former = [each for each in seat.former_cards if each.id != old_card.id]
    return replace(
        seat,
        earlier_wins=seat.races_won,
        earlier_bingo=seat.bingo_in(race),
        former_cards=(*former, FormerCard(old_card.id, old_card.nonce))[-FORMER_CARDS:],
    )


def outliving(group: Group, *, freed: Sequence[Seat] = (), taken: Sequence[Seat] = ()) -> Group:
    """The group, kept for at least as long as its seats are after this change to them."""
    lasting = sum(bool(seat.completed_at) for seat in taken) - sum(bool(seat.completed_at) for seat in freed)
    needed = max((seat.kept_until for seat in taken if seat.kept_until), default=group.seats_expire_by)
    expire_by = group.seats_expire_by if needed <= group.seats_expire_by else needed + _SLACK
    return replace(group, lasting_seats=group.lasting_seats + lasting, seats_expire_by=expire_by)


def bingo_time(group: Group, now: datetime) -> datetime:
    """Each bingo of a group gets a later time than the last, which identifies it and gives its order."""
    latest = group.last_bingo_at
    return max(now, latest + _TICK) if latest else now


def after_bingo(group: Group, seat: Seat) -> tuple[Group, Seat]:
    """For a seat whose card has just been completed."""
    wins = group.won_at is None and seat.race == group.race
    won_at = seat.completed_at if wins else group.won_at
    group = replace(group, won_at=won_at, last_bingo_at=seat.completed_at)
    return outliving(group, taken=[seat]), replace(seat, won=wins)


def annulled(board: Board, won_at: datetime) -> Board:
    """The board without the win of that moment, which passes to the next bingo of its race."""
    group, race = board.group, board.group.race
    if group.won_at != won_at:
        return board
    members = [_stripped(seat, race) if race in seat.races_won else seat for seat in board.members]
    # An annulment names a win by its time. The next win's must differ, or a resend would annul that one too.
    return awarded(Board(replace(group, won_at=None), members, board.now), not_before=won_at + _TICK)


def awarded(board: Board, not_before: datetime | None = None) -> Board:
    """An open race goes to its first bingo, if it has one."""
    race, members = board.group.race, list(board.members)
    bingos = [(bingo.at, index) for index, seat in enumerate(members) if (bingo := seat.bingo_in(race))]
    if not bingos:
        return board
    sung_at, index = min(bingos)
    members[index] = _crowned(members[index], race)
    return Board(replace(board.group, won_at=max(sung_at, not_before or sung_at)), members, board.now)


def _stripped(winner: Seat, race: int) -> Seat:
    if winner.won and winner.race == race:
        return replace(winner, won=False, annulled=True)
    return replace(
        winner, earlier_wins=tuple(r for r in winner.earlier_wins if r != race), earlier_bingo=None
    )


def _crowned(seat: Seat, race: int) -> Seat:
    if seat.bingo_in(race) == seat.earlier_bingo:
        return replace(seat, earlier_wins=(*seat.earlier_wins, race))
    return replace(seat, won=True)


def anyone_may_start_at(group: Group, overview: Overview, now: datetime) -> datetime | None:
    """An owner who has lost interest doesn't hold up the next race: any member may start it a week after the
    win, or once the race is a month old and its last card has expired."""
    run_out = card_expiry(group.race_started_at)
    run_out = max(run_out, overview.last_expiry or run_out)
    moments = (group.won_at and group.won_at + OWNERS_TURN, run_out if run_out <= now else None)
    return min(filter(None, moments), default=None)


def next_race(group: Group, overview: Overview, starter: Seat, after: int, now: datetime) -> Group:
    if 1 <= after == group.race - 1:
        return group  # The same request again, or another member's.
    if after != group.race:
        raise Refusal(
            "stale", f"El grupo va por la carrera {group.race}. Mira el marcador antes de empezar otra."
        )
    opens = anyone_may_start_at(group, overview, now)
    if starter.member_id != overview.owner.member_id and (opens is None or now < opens):
        raise Refusal(
            "forbidden",
            f"Eso lo decide quien lo administra, hasta {OWNERS_TURN.days} días después del bingo ganador "
            "o hasta que caduquen los cartones de la carrera.",
        )
    return replace(group, race=after + 1, race_started_at=now, won_at=None)
