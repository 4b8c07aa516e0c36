"""The three ways in which work stops short on purpose."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """A request that is turned down. `message` is a Spanish sentence that names the cause."""

    def __init__(self, code: str, message: str, *, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.retry_after = retry_after


class Unavailable(Exception):
    """The store is out of reach. A write that raises this may or may not have taken effect."""


class SetupError(Exception):
    """A setting, file or port that the operator must fix. The message is one English line."""


@contextmanager
def unless_gone() -> Iterator[None]:
    """Around a deletion: finding that someone else got there first is success."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code != "not_found":
            raise
