"""The export format: JSON Lines with a header, one record a line, and a closing count."""

import codecs
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Literal, TypeVar

import msgspec

from bingo.errors import SetupError
from bingo.store import records
from bingo.store.migrations import upgrades
from bingo.store.table import MAX_CHANGES, Conflict, Item, Key, Put, Table

FORMAT = 1
_COMMIT_BYTES = 1_000_000  # Well under a DynamoDB transaction's 4 MB.
_Name = Annotated[str, msgspec.Meta(min_length=1, max_length=1024)]
_Number = Annotated[int, msgspec.Meta(ge=0, lt=2**53)]
Kinds = Mapping[str, type[records.Record]]
T = TypeVar("T")


class Header(msgspec.Struct):
    export: Literal["bingo-del-cargador"]
    format: int
    fingerprint: str


class Line(msgspec.Struct, tag="record"):
    pk: _Name
    sk: _Name
    kind: _Name
    format: _Number
    version: _Name
    ttl: _Number | None
    body: dict[str, object]


class End(msgspec.Struct, tag="end"):
    records: int


class _NoRecords:
    """Lets a line be upgraded and checked by itself, before anything is stored."""

    def get(self, key: Key) -> None:
        return None

    def list(self, pk: str, prefix: str = "") -> Sequence[Item]:
        return ()


def export_lines(items: Iterable[Item], fingerprint: str) -> Iterator[bytes]:
    yield _encode(Header("bingo-del-cargador", FORMAT, fingerprint))
    count = 0
    for item in items:
        count += 1
        yield _encode(
            Line(*item.key, item.kind, item.format, item.version, item.ttl, msgspec.json.decode(item.body))
        )
    yield _encode(End(count))


def read_export(lines: Iterable[bytes], kinds: Kinds) -> tuple[Header, Iterator[tuple[int, Item]]]:
    """Each item comes with its line's number. It is checked against its kind, and the count at the end."""
    numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    number, first = next(numbered, (0, b""))
    if not first:
        raise SetupError("The export is empty. Give it on standard input: bingo admin import < FILE")
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise SetupError(
            "The export has been saved as UTF-16, as Windows PowerShell does. "
            "Convert it to UTF-8, or pipe it there: Get-Content FILE | bingo admin import"
        )
    header = _decode(number, first.removeprefix(codecs.BOM_UTF8), msgspec.json.Decoder(Header).decode)
    if header.format > FORMAT:
        raise SetupError(f"The export has format {header.format}, which a later release wrote.")
    return header, _items(numbered, kinds)


def commit_all(table: Table, changes: Iterable[Put]) -> None:
    chunk: list[Put] = []
    size = 0
    try:
        for change in changes:
            chunk.append(change)
            size += len(change.item.body)
            if len(chunk) == MAX_CHANGES or size > _COMMIT_BYTES:
                table.commit(chunk)
                chunk, size = [], 0
        if chunk:
            table.commit(chunk)
    except Conflict:
        raise SetupError("The store changed during the import, which stopped there. Run it again.") from None


def _items(numbered: Iterator[tuple[int, bytes]], kinds: Kinds) -> Iterator[tuple[int, Item]]:
    decode: Callable[[bytes], Line | End] = msgspec.json.Decoder(Line | End).decode
    count = 0
    for number, text in numbered:
        line = _decode(number, text, decode)
        if isinstance(line, End):
            if line.records != count or next(numbered, None):
                raise SetupError(
                    f"The export should end after {line.records} records: lines were added or lost."
                )
            return
        count += 1
        body = msgspec.json.encode(line.body).decode()
        item = Item(Key(line.pk, line.sk), line.kind, line.format, line.version, body, line.ttl)
        yield number, _checked(number, item, kinds)
    raise SetupError(f"The export is cut short: it stops after {count} records, with no closing line.")


def _checked(number: int, item: Item, kinds: Kinds) -> Item:
    if item.kind not in kinds or item.format > upgrades.FORMAT:
        what = f"a {item.kind!r} record of format {item.format}"
        raise SetupError(f"Line {number} of the export is {what}, which only a later release may read.")
    try:
        records.decode(kinds[item.kind], upgrades.upgraded(item, _NoRecords()))
    except (ValueError, LookupError, TypeError) as error:
        raise SetupError(f"Line {number} of the export is a damaged {item.kind} record: {error}.") from None
    return item


def _encode(line: msgspec.Struct) -> bytes:
    """In ASCII, which no shell's code page can spoil on its way to a file."""
    return json.dumps(msgspec.to_builtins(line), separators=(",", ":")).encode() + b"\n"


def _decode(number: int, line: bytes, decode: Callable[[bytes], T]) -> T:
    try:
        return decode(line)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise SetupError(f"Line {number} is not part of a bingo export: {error}.") from None
