"""What each move does to a board, and who may make it. Nothing here reads a store or a clock."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from msgspec.structs import replace

from bingo.errors import Refusal
from bingo.features.card_record import Card, Stub
from bingo.features.groups.records import SEATS, Board, Group, Seat
from bingo.rules.expiry import GRACE

# Over two cards' lives, so that a busy group's record is rewritten once a month at most.
LEASE = timedelta(days=70)
OWNERS_TURN = timedelta(days=7)  # After a win, how long only the owner may start the next race.
FORMER_CARDS = 3
_TICK = timedelta(milliseconds=1)  # Browsers keep no less.


def member(board: Board, card_id: str) -> Seat:
    if (seat := board.seat_of(card_id)) is None:
        raise Refusal("forbidden", "Ese cartón no tiene sitio en el grupo.")
    return seat


def owner(board: Board, card_id: str) -> Seat:
    if board.owner.card_id != card_id:
        raise Refusal("forbidden", "Eso solo puede hacerlo quien administra el grupo.")
    return board.owner


def lease(board: Board, now: datetime) -> datetime | None:
    """How long the group and its name must be kept, to outlive every seat."""
    if board.completed:
        return None
    held = board.group.lease
    covered = held and all(seat.expires_at + GRACE <= held for seat in board.members if seat.expires_at)
    return held if covered else now + LEASE


def free_seat(
    board: Board, card: Card, alias: str, now: datetime, choose: Callable[[Sequence[int]], int]
) -> Seat:
    """`choose` picks at random, so that people who join at once seldom want the same number."""
    free = sorted(set(range(SEATS)) - {seat.number for seat in board.members})
    if not free:
        raise Refusal("group_full", f"El grupo está completo: caben {SEATS} cartones.")
    number = choose(free)
    return Seat(
        group_id=board.group.id,
        number=number,
        card_id=card.id,
        alias=alias,
        # Joins don't see one another until they have committed, so the clock puts those in order.
        seniority=max(board.members[-1].seniority + 1, int(now.timestamp() * 1000)),
        race=board.group.race,
        version=next((seat.version for seat in board.lapsed if seat.number == number), None),
    )


def handed_on(seat: Seat, old_card: Card, race: int) -> Seat:
    """The member keeps their alias, seniority and wins, and their next card plays in `race`."""
    return replace(
        seat,
        earlier_wins=seat.races_won,
        former_cards=(*seat.former_cards, Stub(old_card.id, old_card.nonce))[-FORMER_CARDS:],
        race=race,
        won=False,
        annulled=False,
    )


def without(board: Board, seat: Seat) -> Board:
    """An owner's heir takes their seniority too, so that a join still on its way can't come between."""
    left = [each for each in board.members if each.number != seat.number]
    if left and seat.number == board.owner.number:
        left[0] = replace(left[0], seniority=seat.seniority)
    return Board(board.group, left, board.lapsed)


def bingo_time(group: Group, now: datetime) -> datetime:
    """No two bingos of a group share a moment, so a win is known by its time, and so is the next in line."""
    latest = group.last_bingo_at or group.won_at
    return max(now, latest + _TICK) if latest else now


def after_bingo(group: Group, seat: Seat) -> tuple[Group, Seat]:
    """For a seat whose card has just been completed."""
    wins = group.won_at is None and seat.race == group.race
    won_at = seat.completed_at if wins else group.won_at
    return replace(group, won_at=won_at, last_bingo_at=seat.completed_at), replace(seat, won=wins)


def annulled(board: Board, won_at: datetime) -> Board:
    """The board without the win of that moment, which passes to the next bingo of its race."""
    race = board.group.race
    if board.group.won_at != won_at:
        return board
    if champion := board.champion:
        kept = tuple(each for each in champion.earlier_wins if each != race)
        board = board.with_seat(replace(champion, earlier_wins=kept, won=False, annulled=champion.won))
    first = board.standings[0]
    if first.completed_at is None or first.annulled or first.race != race:
        return board.with_group(replace(board.group, won_at=None))
    # Bingos stored at format 1 may share a moment, and a repeated request must not annul this one too.
    passed_at = max(first.completed_at, won_at + _TICK)
    return board.with_seat(replace(first, won=True)).with_group(replace(board.group, won_at=passed_at))


def anyone_may_start_at(group: Group) -> datetime | None:
    """An owner who has lost interest doesn't hold up the next race for ever."""
    return group.won_at + OWNERS_TURN if group.won_at else None


def next_race(board: Board, starter: Seat, after: int, now: datetime) -> Board:
    group = board.group
    if 1 <= after == group.race - 1:
        return board  # The same request again, or another member's.
    if after != group.race:
        raise Refusal(
            "stale", f"El grupo va por la carrera {group.race}. Mira el marcador antes de empezar otra."
        )
    opens = anyone_may_start_at(group)
    if starter != board.owner and (opens is None or now < opens):
        raise Refusal(
            "forbidden",
            f"Eso lo decide quien lo administra, hasta {OWNERS_TURN.days} días después del bingo ganador.",
        )
    return board.with_group(replace(group, race=after + 1, won_at=None))
