"""What to do after losing a race: wait a random moment, read again, try again."""

import random
import time
from collections.abc import Callable
from typing import TypeVar

from bingo.errors import Unavailable
from bingo.store.table import Conflict

T = TypeVar("T")
R = TypeVar("R")

PATIENCE_SECONDS = 10.0
_FIRST_PAUSE, _LONGEST_PAUSE = 0.01, 0.5


def retrying(attempt: Callable[[], T]) -> T:
    """Run `attempt`, which reads and then commits, until it meets no `Conflict`."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    pause = _FIRST_PAUSE
    while True:
        try:
            return attempt()
        except Conflict:
            if time.monotonic() >= deadline:
                raise Unavailable("Gave up on a contended record") from None
        time.sleep(random.uniform(0, pause))
        pause = min(pause * 2, _LONGEST_PAUSE)


def revising(record: R, reread: Callable[[], R], attempt: Callable[[R], T]) -> T:
    """Like `retrying`, but the first attempt uses a record that the caller has already read."""
    unused = [record]
    return retrying(lambda: attempt(unused.pop() if unused else reread()))
