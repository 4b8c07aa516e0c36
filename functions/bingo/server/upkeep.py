"""What `bingo serve` does for SQLite in the background: sweeping, and taking erased text off the disk."""

import threading
import time
from contextlib import AbstractContextManager
from functools import partial

from bingo import log
from bingo.context import system_clock
from bingo.errors import Unavailable
from bingo.server.background import in_background
from bingo.store.sqlite import SqliteTable
from bingo.store.sweeping import Sweeper

_ROUND_SECONDS = 2
_REST = 9  # After a step of sweeping it rests for this many times as long, so that few writes meet one.


def kept_up(table: SqliteTable) -> AbstractContextManager[None]:
    return in_background(partial(_keep_up, table))


def _keep_up(table: SqliteTable, stopping: threading.Event) -> None:
    """It is also the first to notice that the database has gone, which it logs once."""
    sweeper, pause, is_reported = Sweeper(table), float(_ROUND_SECONDS), False
    last_step = last_scrub = time.monotonic()
    while not stopping.wait(pause):
        started, pause = time.monotonic(), _ROUND_SECONDS
        try:
            if sweeper.step(system_clock(), started - last_step):
                pause = min(pause, _REST * (time.monotonic() - started))
            if started - last_scrub >= _ROUND_SECONDS:
                table.scrub(wait=False)
                last_scrub = started
        except Unavailable as error:
            if not is_reported:
                log.failure(error, during="upkeep")
            is_reported = True
        else:
            is_reported = False
        last_step = started
