"""The barometer as the API gives it."""

from datetime import datetime
from typing import Self

from bingo.barometer.model import Barometer
from bingo.barometer.rules import Trouble
from bingo.http.request import Schema


class BarometerView(Schema, frozen=True):
    at: datetime | None
    month: str | None
    cards: int
    playing: int
    situations: list[Trouble]
    months: list[str]

    @classmethod
    def of(cls, found: Barometer | None, months: list[str]) -> Self:
        if found is None:
            return cls(None, None, 0, 0, [], months)
        return cls(found.at, found.month, found.cards, found.playing, found.troubles, months)
