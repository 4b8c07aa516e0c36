"""`bingo admin stats`: counts the records that are already stored. The site tracks nothing for it."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime

from msgspec import Struct, field, json

from bingo.admin.progress import counting
from bingo.admin.target import Target
from bingo.cards.model import Card
from bingo.cards.rules.card import CAUSED, SUFFERED
from bingo.common.pool import Situation, in_play
from bingo.context import system_clock
from bingo.games.model.game import Game
from bingo.groups.model.records import Group, Seat
from bingo.mail.model import Subscription
from bingo.site.content import load_pool
from bingo.store.records import Store, decode
from bingo.store.table import Item

_COUNTED = {kind.KIND: kind for kind in (Card, Group, Seat, Game, Subscription)}


class Tally(Struct):
    id: str
    text: str  # The pool's wording, or a card's if it has left the pool.
    dealt: int = 0
    suffered: int = 0
    caused: int = 0


class Stats(Struct):
    cards: int = 0  # In play.
    diplomas: int = 0
    groups: int = 0
    games: int = 0
    subscribers: int = 0
    situations: list[Tally] = field(default_factory=list)


def register(add_parser: Callable[..., ArgumentParser]) -> None:
    parser = add_parser("stats", help="count cards, diplomas, groups, games and marks, as JSON")
    parser.set_defaults(task=_print)


def _print(target: Target, _: Namespace) -> None:
    stats = count_records(counting(Store(target.table()).scan(), "Counted"), load_pool(), system_clock())
    # As bytes, so that it is UTF-8 whatever the console's code page.
    sys.stdout.buffer.write(json.format(json.encode(stats)) + b"\n")


def count_records(items: Iterable[Item], pool: Sequence[Situation], now: datetime) -> Stats:
    """One pass, in any order. What has expired doesn't count, though the database may still hold it."""
    stats = Stats()
    tallies = {situation.id: Tally(situation.id, situation.text) for situation in in_play(pool)}
    texts = {situation.id: situation.text for situation in pool}
    founded, seated = set(), set()
    records = (decode(_COUNTED[item.kind], item) for item in items if item.kind in _COUNTED)
    for record in (each for each in records if not each.is_gone(now)):
        match record:
            case Card() if not record.is_expired(now):
                stats.cards += record.completed_at is None
                stats.diplomas += record.completed_at is not None
                if record.event is None:
                    _add_marks(tallies, texts, record)
            case Group():
                founded.add(record.id)
            case Seat():
                seated.add(record.group_id)
            case Game():
                stats.games += 1
            case Subscription():
                stats.subscribers += 1
    stats.groups = len(founded & seated)
    stats.situations = sorted(tallies.values(), key=lambda tally: tally.id)
    return stats


def _add_marks(tallies: dict[str, Tally], texts: dict[str, str], card: Card) -> None:
    for cell, mark in zip(card.cells, card.sung_marks or card.marks, strict=True):
        if cell:
            tally = tallies.setdefault(cell.id, Tally(cell.id, texts.get(cell.id, cell.text)))
            tally.dealt += 1
            tally.suffered += mark == SUFFERED
            tally.caused += mark == CAUSED
