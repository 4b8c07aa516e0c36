"""The stored barometers: the latest, and the last of each month. None of them expires."""

from datetime import datetime
from typing import ClassVar

from bingo.barometer.rules import Trouble, month_of
from bingo.store.records import Record
from bingo.store.table import Key

PARTITION = "barometer"  # On AWS, the only one that the daily function may write.
LATEST = Key(PARTITION, "latest")


class Barometer(Record, frozen=True, kw_only=True):
    at: datetime
    cards: int
    playing: int
    troubles: list[Trouble]

    @property
    def month(self) -> str:
        return month_of(self.at)


class Latest(Barometer, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "barometer"

    months: list[str]  # The earlier months that have figures, newest first.

    @property
    def key(self) -> Key:
        return LATEST


class KeptMonth(Barometer, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "barometer-month"

    @property
    def key(self) -> Key:
        return month_key(self.month)


def month_key(month: str) -> Key:
    return Key(PARTITION, f"month#{month}")
