"""Holds an export in a temporary file while it is imported, so that memory doesn't grow with its size."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from bingo.errors import SetupError
from bingo.store.migrations.full_pass import is_migrated_from
from bingo.store.table import Item, Key, Put, Table

_SETUP = """
PRAGMA journal_mode = OFF;
CREATE TABLE items (line INTEGER PRIMARY KEY, pk, sk, kind, format, version, body, ttl, UNIQUE (pk, sk));
CREATE TABLE pending (line INTEGER PRIMARY KEY, expected);
"""


class Comparison(NamedTuple):
    new: int
    differing: int
    same: int
    example: Key | None  # Of those that differ.


class Staging:
    def __init__(self) -> None:
        self._db = sqlite3.connect("")  # SQLite deletes it when it is closed, or if the process dies.
        self._db.executescript(_SETUP)

    def fill(self, numbered: Iterable[tuple[int, Item]]) -> None:
        for line, item in numbered:
            row = (line, *item.key, item.kind, item.format, item.version, item.body, item.ttl)
            try:
                self._db.execute("INSERT INTO items VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
            except sqlite3.IntegrityError:
                raise SetupError(
                    f"Line {line} of the export repeats the record {' '.join(item.key)}."
                ) from None
            except sqlite3.OperationalError as error:
                raise SetupError(
                    f"Cannot hold the export ({error}). Set TMPDIR to a folder with room."
                ) from None

    def items(self) -> Iterator[tuple[int, Item]]:
        rows = self._db.execute("SELECT * FROM items ORDER BY line")
        return ((line, Item(Key(pk, sk), *rest)) for line, pk, sk, *rest in rows)

    def compare(
        self,
        numbered: Iterable[tuple[int, Item]],
        table: Table,
        survivor: Callable[[Item, Item], Item | None],
    ) -> Comparison:
        """Note which of these `items` the table lacks or holds differently, for `puts`.

        Where `survivor` chooses between the stored item and the export's, the two don't count as differing.
        """
        new, differing, same, example = 0, 0, 0, None
        for line, item in numbered:
            stored = table.get(item.key)
            chosen = stored and survivor(stored, item)
            if stored and (
                chosen is stored
                or replace(stored, version=item.version) == item
                or is_migrated_from(stored, item)
            ):
                same += 1
                continue
            self._db.execute("INSERT INTO pending VALUES (?, ?)", (line, stored and stored.version))
            if stored and not chosen:
                differing, example = differing + 1, example or item.key
            else:
                new += 1
        return Comparison(new, differing, same, example)

    def puts(self) -> Iterator[Put]:
        rows = self._db.execute("SELECT * FROM pending JOIN items USING (line) ORDER BY line")
        return (Put(Item(Key(pk, sk), *rest), expected) for _, expected, pk, sk, *rest in rows)

    def close(self) -> None:
        self._db.close()
