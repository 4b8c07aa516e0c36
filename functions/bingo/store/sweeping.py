"""Deletes expired records from SQLite, as DynamoDB's TTL does on AWS.

A laptop's clock can be wrong, so the sweeper never acts on one reading of it. It notes the time, lets a day
of the server's own running go by, and deletes only what had expired both then and now. Until it does, an
expired record reads as gone, and it comes back if the clock is put right.
"""

from contextlib import suppress
from datetime import UTC, datetime
from typing import ClassVar

from msgspec.structs import replace

from bingo.store.records import Record, Store
from bingo.store.sqlite import SqliteTable
from bingo.store.table import Conflict, Key

KEY = Key("meta", "sweeping")
STEP = 50  # Records deleted at a time.
DOUBT_SECONDS = 24 * 3600
_SAVE_SECONDS = 600
_LONGEST_GAP = 60  # A longer one between two steps is a laptop that slept, which doesn't count as running.


class Sweeping(Record, frozen=True, kw_only=True):
    """Stored, so that the day of running can be made up of several evenings."""

    KIND: ClassVar[str] = "sweeping"

    noted: datetime
    seconds_run: float = 0  # Since `noted`.
    trusted: datetime = datetime.fromtimestamp(0, UTC)  # What expired before this may be deleted.

    @property
    def key(self) -> Key:
        return KEY


class Sweeper:
    def __init__(self, table: SqliteTable) -> None:
        self._table, self._store = table, Store(table)
        self._unsaved_seconds = 0.0

    def step(self, now: datetime, seconds_run: float) -> bool:
        """`seconds_run` is since the last step, by a clock that can't be set. True if more is left."""
        state = self._store.get(Sweeping, KEY) or Sweeping(noted=now)
        self._unsaved_seconds += min(seconds_run, _LONGEST_GAP)
        if self._unsaved_seconds >= _SAVE_SECONDS:
            state = replace(state, seconds_run=state.seconds_run + self._unsaved_seconds)
            if state.seconds_run >= DOUBT_SECONDS:
                state = replace(state, noted=now, seconds_run=0, trusted=min(state.noted, now))
            with suppress(Conflict):  # Another server on the same folder has counted this time.
                self._store.save(state)
            self._unsaved_seconds = 0
        # A counter holds nothing that can't be lost, and one that counts an address shouldn't linger.
        return self._table.sweep(
            items_until=int(min(state.trusted, now).timestamp()),
            counters_until=int(now.timestamp()),
            most=STEP,
        )
