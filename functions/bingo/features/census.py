"""What the store holds, counted for its owner. Nothing is recorded for it."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from msgspec import Struct, field

from bingo.features.card_record import Card
from bingo.features.games.records import Game
from bingo.features.groups.records import Group, Seat
from bingo.features.newsletter import Subscription
from bingo.rules.card import CAUSED, SUFFERED
from bingo.rules.pool import Situation, in_play
from bingo.store.records import decode
from bingo.store.table import Item

_COUNTED = {kind.KIND: kind for kind in (Card, Group, Seat, Game, Subscription)}


class Tally(Struct):
    id: str
    dealt: int = 0
    suffered: int = 0
    caused: int = 0


class Census(Struct):
    cards: int = 0  # In play.
    diplomas: int = 0
    groups: int = 0
    games: int = 0
    subscribers: int = 0
    situations: list[Tally] = field(default_factory=list)


def take_census(items: Iterable[Item], pool: Sequence[Situation], now: datetime) -> Census:
    """One pass, in any order. What has expired doesn't count, though the database may still hold it."""
    census = Census()
    tallies = {situation.id: Tally(situation.id) for situation in in_play(pool)}
    founded, seated = set(), set()
    records = (decode(_COUNTED[item.kind], item) for item in items if item.kind in _COUNTED)
    for record in (each for each in records if not each.is_gone(now)):
        match record:
            case Card() if not record.is_expired(now):
                census.cards += record.completed_at is None
                census.diplomas += record.completed_at is not None
                if record.event is None:
                    _add_marks(tallies, record)
            case Group():
                founded.add(record.id)
            case Seat():
                seated.add(record.group_id)
            case Game():
                census.games += 1
            case Subscription():
                census.subscribers += 1
    census.groups = len(founded & seated)
    census.situations = sorted(tallies.values(), key=lambda tally: tally.id)
    return census


def _add_marks(tallies: dict[str, Tally], card: Card) -> None:
    for cell, mark in zip(card.cells, card.sung_marks or card.marks, strict=True):
        if cell:
            tally = tallies.setdefault(cell.id, Tally(cell.id))
            tally.dealt += 1
            tally.suffered += mark == SUFFERED
            tally.caused += mark == CAUSED
