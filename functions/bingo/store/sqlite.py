"""The table in one SQLite file. A commit is on disk before it returns."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from bingo.errors import Unavailable
from bingo.store.table import Change, Conflict, Delete, Item, Key, Put, check_commit

# `secure_delete` zeroes what is erased, so that a forgotten name doesn't stay in the file's free pages.
_SETUP = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS items (
    pk TEXT, sk TEXT, kind TEXT NOT NULL, format INTEGER NOT NULL, version TEXT NOT NULL,
    body TEXT NOT NULL, ttl INTEGER, PRIMARY KEY (pk, sk)
);
CREATE INDEX IF NOT EXISTS items_by_ttl ON items (ttl) WHERE ttl IS NOT NULL;
CREATE TABLE IF NOT EXISTS counters (name TEXT PRIMARY KEY, count INTEGER NOT NULL, ttl INTEGER NOT NULL);
CREATE INDEX IF NOT EXISTS counters_by_ttl ON counters (ttl);
"""
_SELECT = "SELECT pk, sk, kind, format, version, body, ttl FROM items"
_SCAN_PAGE = 500


class SqliteTable:
    def __init__(self, path: Path) -> None:
        # SQLite takes one writer at a time anyway, and threads queue better on a lock than on its busy timer.
        self._lock = threading.Lock()
        with self._turn():
            self._db = sqlite3.connect(path, timeout=5, isolation_level=None, check_same_thread=False)
            self._db.executescript(_SETUP)

    def get(self, key: Key) -> Item | None:
        items = self._select("WHERE pk = ? AND sk = ?", *key)
        return items[0] if items else None

    def list(self, pk: str, prefix: str = "") -> Sequence[Item]:
        return self._select(
            "WHERE pk = ? AND sk >= ? AND sk < ? ORDER BY sk", pk, prefix, prefix + "\U0010ffff"
        )

    def commit(self, changes: Sequence[Change]) -> None:
        check_commit(changes)
        with self._transaction():
            for change in changes:
                row = self._db.execute(
                    "SELECT version FROM items WHERE pk = ? AND sk = ?", change.key
                ).fetchone()
                if (row[0] if row else None) != change.expected:
                    raise Conflict
                match change:
                    case Put(item):
                        values = (*item.key, item.kind, item.format, item.version, item.body, item.ttl)
                        self._db.execute("REPLACE INTO items VALUES (?, ?, ?, ?, ?, ?, ?)", values)
                    case Delete(key):
                        self._db.execute("DELETE FROM items WHERE pk = ? AND sk = ?", key)

    def bump(self, name: str, ttl: int, by: int = 1) -> int:
        with self._transaction():
            self._db.execute("INSERT OR IGNORE INTO counters VALUES (?, 0, ?)", (name, ttl))
            self._db.execute("UPDATE counters SET count = count + ? WHERE name = ?", (by, name))
            return int(self._db.execute("SELECT count FROM counters WHERE name = ?", (name,)).fetchone()[0])

    def scan(self) -> Iterator[Item]:
        after = Key("", "")
        while page := self._select("WHERE (pk, sk) > (?, ?) ORDER BY pk, sk LIMIT ?", *after, _SCAN_PAGE):
            yield from page
            after = page[-1].key

    def sweep(self, now: int) -> None:
        with self._transaction():
            self._db.execute("DELETE FROM items WHERE ttl <= ?", (now,))
            self._db.execute("DELETE FROM counters WHERE ttl <= ?", (now,))

    def close(self) -> None:
        with self._turn():
            self._db.close()

    def _select(self, clause: str, *values: str | int) -> Sequence[Item]:
        with self._turn():
            rows = self._db.execute(f"{_SELECT} {clause}", values).fetchall()
        return [Item(Key(pk, sk), *rest) for pk, sk, *rest in rows]

    @contextmanager
    def _turn(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except sqlite3.Error as error:
            raise Unavailable(f"SQLite: {error}") from error

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._turn(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield
