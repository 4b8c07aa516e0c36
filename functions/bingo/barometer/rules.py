"""Which cards the barometer counts, what it may say of them, and the months that it is kept by."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from msgspec import Struct

from bingo.cards.rules.card import CAUSED, CLEAN, SUFFERED
from bingo.common.expiry import MADRID
from bingo.common.pool import Situation, in_play

MIN_CARDS, MIN_DEALT = 20, 10  # With fewer, a figure would mean nothing, and could give a player away.
SUNG_WITHIN = timedelta(days=31)
MONTH = "[0-9]{4}-(0[1-9]|1[0-2])"


class _Cell(Struct, frozen=True, gc=False):
    id: str
    text: str


class MarkedCard(Struct, frozen=True, rename="camel"):
    """All that the barometer reads of a stored card. Every stored format has these fields alike."""

    created_at: datetime
    expires_at: datetime | None
    cells: list[_Cell | None]
    marks: list[int]
    completed_at: datetime | None = None
    sung_marks: list[int] | None = None
    event: object = None  # Only a called game's diploma has one.


class Trouble(Struct, frozen=True):
    """A situation, the number of counted cards that carry it, and how they marked it."""

    id: str
    text: str
    dealt: int
    suffered: int
    caused: int
    retired: bool  # The site no longer deals it.

    @property
    def marked(self) -> int:
        return self.suffered + self.caused


class Count(NamedTuple):
    cards: int
    playing: int  # Those of the cards that are still in play.
    troubles: list[Trouble]


def is_counted(card: MarkedCard, now: datetime) -> bool:
    if card.event is not None or card.created_at > now:
        return False
    if card.completed_at:
        return now - card.completed_at <= SUNG_WITHIN
    return card.expires_at is not None and now < card.expires_at and any(card.marks)


def count(cards: Iterable[MarkedCard], pool: Sequence[Situation], now: datetime) -> Count:
    """One pass, in any order. A situation has the pool's wording, or its newest card's if it has left it."""
    counted = playing = 0
    marks: Counter[tuple[str, int]] = Counter()
    texts = {situation.id: situation.text for situation in pool}
    removed: dict[str, tuple[datetime, str]] = {}
    for card in (each for each in cards if is_counted(each, now)):
        counted += 1
        playing += card.completed_at is None
        for cell, mark in zip(card.cells, card.sung_marks or card.marks, strict=True):
            if cell:
                marks[cell.id, mark] += 1
                if cell.id not in texts:
                    copy = (card.created_at, cell.text)
                    removed[cell.id] = max(copy, removed.get(cell.id, copy))

    current = {situation.id for situation in in_play(pool)}
    troubles = []
    for each, text in (texts | {each: text for each, (_, text) in removed.items()}).items():
        suffered, caused = marks[each, SUFFERED], marks[each, CAUSED]
        dealt = marks[each, CLEAN] + suffered + caused
        if counted >= MIN_CARDS and dealt >= MIN_DEALT:
            troubles.append(Trouble(each, text, dealt, suffered, caused, retired=each not in current))
    return Count(counted, playing, sorted(troubles, key=lambda each: (-each.marked, each.dealt, each.id)))


def ranking(troubles: Iterable[Trouble]) -> list[Trouble]:
    """What the site shows, by the share of its cards that marked each. The page has the same rule."""
    return sorted((each for each in troubles if not each.retired), key=lambda each: -each.marked / each.dealt)


def month_of(moment: datetime) -> str:
    """Madrid's month, such as `2027-01`."""
    return moment.astimezone(MADRID).date().isoformat()[:7]
