"""What a database must offer. Only sqlite.py and dynamo.py know theirs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from msgspec import Struct

MAX_CHANGES = 100  # DynamoDB's limit for one transaction.


class Key(NamedTuple):
    pk: str
    sk: str


class Item(Struct, frozen=True):
    key: Key
    kind: str
    format: int
    version: str  # Random at each write, so a write that is sent twice recognises itself.
    body: str  # JSON.
    ttl: int | None = None  # Epoch seconds. The item is deleted some time after; until then it still reads.


class Put(NamedTuple):
    item: Item
    expected: str | None  # Here and below: the version that must be stored, or None for no item.

    @property
    def key(self) -> Key:
        return self.item.key


class Delete(NamedTuple):
    key: Key
    expected: str | None


class Check(NamedTuple):
    key: Key
    expected: str | None


Change = Put | Delete | Check


class Conflict(Exception):
    """A commit lost a race and changed nothing. Read again and retry."""


class Reader(Protocol):
    """Reads are strongly consistent."""

    def get(self, key: Key) -> Item | None: ...

    def list(self, pk: str, prefix: str = "") -> Sequence[Item]:
        """A partition's items whose sort key starts with `prefix`, in sort-key order."""


class Table(Reader, Protocol):
    """Any method raises `Unavailable` when the database is out of reach."""

    def get(self, key: Key, *, eventual: bool = False) -> Item | None:
        """An `eventual` read may miss the last second's writes, and costs half as much on DynamoDB."""

    def list(self, pk: str, prefix: str = "", *, start: str = "", limit: int | None = None) -> Sequence[Item]:
        """It skips the sort keys before `start`. With `limit`, only that many of the first items are read."""

    def commit(self, changes: Sequence[Change]) -> None:
        """Apply all the changes, or none and raise `Conflict`. One change a key, `MAX_CHANGES` at most."""

    def bump(self, name: str, ttl: int, by: int = 1) -> int:
        """Add to a counter and return its new value. Counters are not items: no read or scan returns one."""

    def scan(self) -> Iterator[Item]:
        """Every item, in no order. No request may scan: on AWS its function lacks the permission."""

    def skim(self, pk_prefix: str) -> Iterator[tuple[int, str]]:
        """A cheaper, `eventual` scan of the partitions with a prefix: each item's format and body."""


def check_commit(changes: Sequence[Change]) -> None:
    """Both adapters hold DynamoDB's rules, so that a commit it would reject fails locally too."""
    if not 0 < len(changes) <= MAX_CHANGES or len({change.key for change in changes}) != len(changes):
        raise ValueError(f"A commit takes 1 to {MAX_CHANGES} changes, each to a different key")
