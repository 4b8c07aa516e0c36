"""`bingo serve` works the barometer out at start and then hourly, on a thread that makes way for requests."""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from typing import TypeVar

from bingo import log
from bingo.barometer import service
from bingo.context import Context
from bingo.server.background import in_background

T = TypeVar("T")

EVERY_SECONDS = 3600
_STEP = 50  # Cards.
_REST = 4  # After a step it rests for this many times as long, so that few requests meet one.


class _Stopped(Exception):
    """Abandons a count, so that no part of one is stored."""


def barometer_kept(ctx: Context) -> AbstractContextManager[None]:
    return in_background(partial(_keep, ctx))


def _keep(ctx: Context, stopping: threading.Event) -> None:
    while not stopping.is_set():
        try:
            service.refresh(ctx.store, _paced(service.stored_cards(ctx.store), stopping), ctx.pool, ctx.now())
        except _Stopped:
            return
        except Exception as error:  # The last barometer stays, and the next hour may do better.
            log.failure(error, during="barometer")
        stopping.wait(EVERY_SECONDS)


def _paced(items: Iterable[T], stopping: threading.Event) -> Iterator[T]:
    """A step is timed in this thread's own work, so waiting for the store or for a request adds no rest."""
    started = time.thread_time()
    for number, item in enumerate(items, 1):
        yield item
        if number % _STEP == 0:
            if stopping.wait(_REST * (time.thread_time() - started)):
                raise _Stopped
            started = time.thread_time()
