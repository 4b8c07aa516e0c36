"""Typed records on top of a table: read one, change a copy, commit it against the version that was read."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import ClassVar, TypeVar

import msgspec
from msgspec.structs import replace

from bingo.errors import Unavailable
from bingo.store.table import Change, Check, Delete, Item, Key, Put, Table


class Record(msgspec.Struct, frozen=True, kw_only=True, rename="camel", omit_defaults=True):
    """A record must open in every later release, so a new field has a default."""

    KIND: ClassVar[str]
    FORMAT: ClassVar[int] = 1  # The highest that this release reads.

    version: str | None = None  # As it was read; None for a record that is not stored yet.

    @property
    def key(self) -> Key:
        raise NotImplementedError

    @property
    def stored_format(self) -> int:
        """The oldest format that holds this record.

        An older release drops the fields that it doesn't know, so a record whose newer fields carry meaning
        claims a higher one, which that release refuses.
        """
        return 1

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
    item = Item(record.key, record.KIND, record.stored_format, secrets.token_hex(8), body, ttl)
    return Put(item, record.version)


def delete(record: Record) -> Delete:
    return Delete(record.key, record.version)


def unchanged(record: Record) -> Check:
    return Check(record.key, record.version)


def decode(kind: type[R], item: Item) -> R:
    if item.format > kind.FORMAT:
        raise Unavailable(f"A {item.kind} record has format {item.format}, which a later release wrote")
    return replace(msgspec.json.decode(item.body, type=kind), version=item.version)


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
    def __init__(self, table: Table) -> None:
        self.table = table

    def get(self, kind: type[R], key: Key) -> R | None:
        item = self.table.get(key)
        return decode(kind, item) if item else None

    def partition(self, pk: str, prefix: str = "") -> Partition:
        return Partition(self.table.list(pk, prefix))

    def commit(self, *changes: Change) -> None:
        self.table.commit(changes)

    def save(self, record: R, *along: Change) -> R:
        """Commit a record with other changes, and return it with its new version."""
        change = put(record)
        self.commit(change, *along)
        return replace(record, version=change.item.version)
