"""The table in one SQLite file. A commit is on disk before it returns."""

import os
import sqlite3
import stat
import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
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
_BUSY_MS = 5000  # How long to wait for another process, such as `bingo admin`.


class SqliteTable:
    def __init__(self, path: Path) -> None:
        # SQLite takes one writer at a time anyway, and threads queue better on a lock than on its busy timer.
        self._writing = threading.RLock()
        self._damage: str | None = None
        self._gatherer: int | None = None  # The thread that is inside `together`.
        with self._turn(self._writing):
            self._db = _connect(path)
            self._db.executescript(_SETUP)
            # Reads have a connection of their own, so that they don't wait for a commit to reach the disk.
            # A database in memory can have only one.
            alone = str(path) == ":memory:"
            self._reader = self._db if alone else _connect(path)
            self._reading = self._writing if alone else threading.RLock()
        self._path = path.resolve()
        files = (self._path, Path(f"{self._path}-wal"))
        self._opened = {file: file.stat() for file in files if file.exists()}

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
            for change in changes:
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

    @contextmanager
    def together(self) -> Iterator[None]:
        """Only this thread sees its commits until it ends: with all on disk, or raising with none."""
        with self._transaction():
            self._gatherer = threading.get_ident()
            try:
                yield
                self._require_gathering()
            finally:
                self._gatherer = None

    def check(self) -> None:
        """Read every page and try a write. Raises `Unavailable` with what is wrong."""
        with self._turn(self._writing):
            [verdict] = self._db.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise Unavailable(f"SQLite: {verdict.splitlines()[-1]}")
        with self._transaction():
            self._db.execute("PRAGMA user_version = 0")

    def scrub(self, *, wait: bool = True) -> bool:
        """Empty the write-ahead log, where erased text lingers. False if another process is reading it."""
        with self._turn(self._writing), self._reading:
            self._require_sound()
            self._db.execute(f"PRAGMA busy_timeout = {_BUSY_MS if wait else 0}")
            try:
                return not self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
            finally:
                self._db.execute(f"PRAGMA busy_timeout = {_BUSY_MS}")

    def copy_to(self, path: Path) -> None:
        """The database as it is at one moment, whoever else is writing."""
        with self._turn(self._writing), closing(sqlite3.connect(path)) as copy:
            self._db.backup(copy)

    def close(self) -> None:
        with self._turn(self._writing), self._reading:
            self._reader.close()
            self._db.close()

    def _select(self, clause: str, *values: str | int) -> Sequence[Item]:
        is_own = self._gatherer == threading.get_ident()
        with self._turn(self._writing if is_own else self._reading):
            rows = (self._db if is_own else self._reader).execute(f"{_SELECT} {clause}", values).fetchall()
        return [Item(Key(pk, sk), *rest) for pk, sk, *rest in rows]

    @contextmanager
    def _turn(self, lock: AbstractContextManager[bool]) -> Iterator[None]:
        try:
            with lock:
                yield
        except (sqlite3.Error, OSError) as error:
            if type(error) is sqlite3.DatabaseError:  # Not locked, full or misused, but malformed.
                self._damage = str(error)
            raise Unavailable(f"SQLite: {error}") from error

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._turn(self._writing):
            if self._gatherer:  # Holding the lock, it can only be this thread.
                self._require_gathering()
                try:
                    yield
                except Exception as error:
                    if not isinstance(error, Conflict):  # Half of a commit may be written.
                        self._db.rollback()
                    raise
            else:
                with self._db:
                    self._db.execute("BEGIN IMMEDIATE")
                    yield
                    self._require_sound()

    def _require_gathering(self) -> None:
        if not self._db.in_transaction:
            raise Unavailable("SQLite: a commit that shared this one's transaction has failed")

    def _require_sound(self) -> None:
        """SQLite would go on writing to a file that is deleted, and all of it would be lost on a restart."""
        if self._damage:
            raise Unavailable(f"SQLite: {self._damage}")
        for file, opened in self._opened.items():
            found = file.stat()
            if not os.path.samestat(found, opened) or (file == self._path and not found.st_size):
                raise Unavailable(f"SQLite: {file} has been replaced or emptied")
            if not found.st_mode & stat.S_IWUSR:
                raise Unavailable(f"SQLite: {file} is read-only")


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, _BUSY_MS / 1000, isolation_level=None, check_same_thread=False)
