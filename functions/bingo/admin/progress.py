"""Shows that a long task is moving, on standard error."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
_EVERY = 1000


def counting(records: Iterable[T], verb: str) -> Iterator[T]:
    count = 0
    for count, record in enumerate(records, 1):
        if count % _EVERY == 0:
            print(f"{verb} {count} records…", file=sys.stderr)
        yield record
    print(f"{verb} {count} records.", file=sys.stderr)
