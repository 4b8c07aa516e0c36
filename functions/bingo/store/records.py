"""Typed records on top of a table: read one, change a copy, commit it against the version that was read."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import ClassVar, TypeVar

import msgspec
from msgspec.structs import replace

from bingo.errors import Unavailable
from bingo.store.migrations.upgrades import FORMAT, upgraded
from bingo.store.table import MAX_CHANGES, Change, Check, Delete, Item, Key, Put, Table


class Record(msgspec.Struct, frozen=True, kw_only=True, rename="camel", omit_defaults=True):
    """Stored records must go on opening, so a new field needs a default or a step in migrations/."""

    KIND: ClassVar[str]

    version: str | None = None  # As it was read; None for a record that is not stored yet.

    @property
    def key(self) -> Key:
        raise NotImplementedError

    @property
    def kept_until(self) -> datetime | None:
        """When the database may delete the record by itself. It does so late, so readers check this too."""
        return None

    def is_gone(self, now: datetime) -> bool:
        return self.kept_until is not None and self.kept_until <= now


R = TypeVar("R", bound=Record)


def put(record: Record) -> Put:
    body = msgspec.json.encode(replace(record, version=None)).decode()
    ttl = int(record.kept_until.timestamp()) if record.kept_until else None
    item = Item(record.key, record.KIND, FORMAT, secrets.token_hex(8), body, ttl)
    return Put(item, record.version)


def delete(record: Record) -> Delete:
    return Delete(record.key, record.version)


def unchanged(record: Record) -> Check:
    return Check(record.key, record.version)


class Repair:
    """What is wrong with some stored records, and the one commit that mends it."""

    def __init__(self, finding: str, *changes: Change) -> None:
        self.finding, self.changes = finding, changes


def decode(kind: type[R], item: Item) -> R:
    _require_known(item.format, item.kind)
    return replace(msgspec.json.decode(item.body, type=kind), version=item.version)


def _require_known(stored_format: int, kind: str) -> None:
    if stored_format > FORMAT:
        raise Unavailable(f"A {kind} record has format {stored_format}, which a later release wrote")


def of_kind(kind: type[R], items: Iterable[Item]) -> Iterator[R]:
    return (decode(kind, item) for item in items if item.kind == kind.KIND)


class Partition:
    """The records that one list call returned, which may be of several kinds."""

    def __init__(self, items: Sequence[Item]) -> None:
        self.items = items

    def all(self, kind: type[R]) -> list[R]:
        return list(of_kind(kind, self.items))

    def one(self, kind: type[R]) -> R | None:
        return next(of_kind(kind, self.items), None)


class Store:
    """Whatever it reads comes in today's shape, whichever format stored it."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def get(self, kind: type[R], key: Key, *, eventual: bool = False) -> R | None:
        item = self.table.get(key, eventual=eventual)
        return decode(kind, upgraded(item, self.table)) if item else None

    def partition(self, pk: str, prefix: str = "", *, start: str = "", limit: int | None = None) -> Partition:
        items = self.table.list(pk, prefix, start=start, limit=limit)
        return Partition([upgraded(item, self.table) for item in items])

    def scan(self) -> Iterator[Item]:
        return (upgraded(item, self.table) for item in self.table.scan())

    def skim(self, pk_prefix: str) -> Iterator[str]:
        """The one read that upgrades nothing: JSON as it is stored, for fields that no format has changed."""
        for stored_format, body in self.table.skim(pk_prefix):
            _require_known(stored_format, pk_prefix)
            yield body

    def commit(self, *changes: Change) -> None:
        self.table.commit(changes)

    def commit_in_parts(self, changes: Sequence[Change]) -> None:
        """For any number of changes that needn't take effect together."""
        for start in range(0, len(changes), MAX_CHANGES):
            self.table.commit(changes[start : start + MAX_CHANGES])

    def roll_back(self, writes: Sequence[Put]) -> None:
        """Delete the records that these puts have just written."""
        self.commit(*(Delete(write.key, write.item.version) for write in writes))

    def save(self, record: R, *along: Change) -> R:
        """Commit a record with other changes, and return it with its new version."""
        change = put(record)
        self.commit(change, *along)
        return replace(record, version=change.item.version)
