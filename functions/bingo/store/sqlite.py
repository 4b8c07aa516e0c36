"""The table in one SQLite file. A commit is on disk before it returns."""

import os
import sqlite3
import stat
import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path

import msgspec

from bingo.errors import Unavailable
from bingo.store.process_lock import ProcessLock
from bingo.store.table import Change, Conflict, Delete, Item, Key, Put, check_commit

# `secure_delete` zeroes what is erased, so that a forgotten name doesn't stay in the file's free pages.
# Without `fullfsync`, macOS leaves a commit in the drive's cache, where a power cut loses it.
_SETUP = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA fullfsync = ON;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS items (
    pk TEXT, sk TEXT, kind TEXT NOT NULL, format INTEGER NOT NULL, version TEXT NOT NULL,
    body TEXT NOT NULL, ttl INTEGER, PRIMARY KEY (pk, sk)
);
CREATE INDEX IF NOT EXISTS items_by_ttl ON items (ttl) WHERE ttl IS NOT NULL;
CREATE TABLE IF NOT EXISTS counters (name TEXT PRIMARY KEY, count INTEGER NOT NULL, ttl INTEGER NOT NULL);
CREATE INDEX IF NOT EXISTS counters_by_ttl ON counters (ttl);
"""
_COLUMNS = "pk, sk, kind, format, version, body, ttl"
_SELECT = f"SELECT {_COLUMNS} FROM items"
_SCAN_PAGE = 500
_SKIM_PAGE = 50  # It runs beside requests, whose reads wait for a page to end.
_BUSY_MS = 5000  # How long to wait for another process, such as `bingo admin`.


class SqliteTable:
    def __init__(self, path: Path) -> None:
        # SQLite takes one writer at a time anyway, and threads queue better on a lock than on its busy timer.
        self._writing = threading.RLock()
        self._damage: str | None = None
        self._sharing_thread: int | None = None  # The thread that is inside `together`.
        with self._locked(self._writing):
            self._db = _connect(path)
            self._db.executescript(_SETUP)
            # Reads have a connection of their own, so that they don't wait for a commit to reach the disk.
            # A database in memory can have only one.
            alone = str(path) == ":memory:"
            self._reader = self._db if alone else _connect(path)
            self._reading = self._writing if alone else threading.RLock()
            self._among_processes = ProcessLock(_connect(path if alone else Path(f"{path}-lock")))
        self._path = path.resolve()
        files = (self._path, Path(f"{self._path}-wal"))
        self._opened = {file: file.stat() for file in files if file.exists()}

    def get(self, key: Key, *, eventual: bool = False) -> Item | None:
        items = self._select("WHERE pk = ? AND sk = ?", *key)
        return items[0] if items else None

    def list(self, pk: str, prefix: str = "", *, start: str = "", limit: int | None = None) -> Sequence[Item]:
        clause = "WHERE pk = ? AND sk >= ? AND sk < ? ORDER BY sk LIMIT ?"
        return self._select(clause, pk, max(prefix, start), prefix + "\U0010ffff", limit or -1)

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
            [count] = self._db.execute("SELECT count FROM counters WHERE name = ?", (name,)).fetchone()
            if not count:  # So a request that is refused and refunded leaves nothing stored.
                self._db.execute("DELETE FROM counters WHERE name = ?", (name,))
            return int(count)

    def scan(self) -> Iterator[Item]:
        after = Key("", "")
        while page := self._select("WHERE (pk, sk) > (?, ?) ORDER BY pk, sk LIMIT ?", *after, _SCAN_PAGE):
            yield from page
            after = page[-1].key

    def skim(self, pk_prefix: str) -> Iterator[tuple[int, str]]:
        clause = "WHERE (pk, sk) > (?, ?) AND pk < ? ORDER BY pk, sk LIMIT ?"
        after = Key(pk_prefix, "")
        while page := self._select(clause, *after, pk_prefix + "\U0010ffff", _SKIM_PAGE):
            yield from ((item.format, item.body) for item in page)
            after = page[-1].key

    def snapshot(self) -> Iterator[Item]:
        """Like `scan`, but every item is as it was at one moment, whoever else is writing."""
        with self._locked(nullcontext()), closing(_connect(self._path)) as db:
            for pk, sk, *rest in db.execute(f"{_SELECT} ORDER BY pk, sk"):
                yield Item(Key(pk, sk), *rest)

    def sweep(self, *, items_until: int, counters_until: int, most: int) -> bool:
        """Delete up to `most` expired items, and as many counters. True if there may be more."""
        with self._transaction():
            return most in [
                self._db.execute(
                    f"DELETE FROM {name} WHERE rowid IN (SELECT rowid FROM {name} WHERE ttl <= ? LIMIT ?)",
                    (until, most),
                ).rowcount
                for name, until in (("items", items_until), ("counters", counters_until))
            ]

    @contextmanager
    def together(self) -> Iterator[None]:
        """Only this thread sees its commits until it ends: with all on disk, or raising with none."""
        with self._transaction():
            self._sharing_thread = threading.get_ident()
            try:
                yield
                self._require_transaction()
            finally:
                self._sharing_thread = None

    def check(self) -> None:
        """Read every page and try a write. Raises `Unavailable` with what is wrong."""
        with self._locked(self._writing):
            [verdict] = self._db.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise Unavailable(f"SQLite: {verdict.splitlines()[-1]}")
        with self._transaction():
            self._db.execute("PRAGMA user_version = 0")

    def scrub(self, *, wait: bool = True) -> bool:
        """Empty the write-ahead log, where erased text lingers. False if another process is reading it."""
        patience = _BUSY_MS if wait else 0
        with self._locked(self._writing), self._among_processes.held(), self._reading:
            self._require_intact()
            self._db.execute(f"PRAGMA busy_timeout = {patience}")
            try:
                return not self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
            finally:
                self._db.execute(f"PRAGMA busy_timeout = {_BUSY_MS}")

    def copy_to(self, path: Path) -> None:
        """The database as it is at one moment, whoever else is writing."""
        with self._locked(self._writing), closing(sqlite3.connect(path)) as copy:
            self._db.backup(copy)

    def close(self) -> None:
        with self._locked(self._writing), self._reading:
            self._reader.close()
            self._db.close()
            self._among_processes.close()

    def _select(self, clause: str, *values: str | int) -> Sequence[Item]:
        """The rows come as one value. Python gives up the interpreter at each row, and is slow to get it
        back from a busy thread."""
        query = f"SELECT json_group_array(json_array({_COLUMNS})) FROM ({_SELECT} {clause})"
        is_own = self._sharing_thread == threading.get_ident()
        with self._locked(self._writing if is_own else self._reading):
            [[rows]] = (self._db if is_own else self._reader).execute(query, values).fetchall()
        return [Item(Key(pk, sk), *rest) for pk, sk, *rest in msgspec.json.decode(rows)]

    @contextmanager
    def _locked(self, lock: AbstractContextManager[object]) -> Iterator[None]:
        try:
            with lock:
                yield
        except (sqlite3.Error, OSError) as error:
            if type(error) is sqlite3.DatabaseError:  # Not locked, full or misused, but malformed.
                self._damage = str(error)
            raise Unavailable(f"SQLite: {error}") from error

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._locked(self._writing):
            if self._sharing_thread:  # Holding the lock, it can only be this thread.
                self._require_transaction()
                try:
                    yield
                except Exception as error:
                    if not isinstance(error, Conflict):  # Half of a commit may be written.
                        self._db.rollback()
                    raise
            else:
                with self._among_processes.held(), self._db:
                    self._db.execute("BEGIN IMMEDIATE")
                    yield
                    self._require_intact()

    def _require_transaction(self) -> None:
        if not self._db.in_transaction:
            raise Unavailable("SQLite: a commit that shared this one's transaction has failed")

    def _require_intact(self) -> None:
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
