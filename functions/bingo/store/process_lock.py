"""Keeps `bingo serve` and `bingo admin` from writing and checkpointing a database at the same time.

Before SQLite 3.51.3, a checkpoint that races another process's commit can corrupt the database, and any
commit may end in a checkpoint. The lock is that of a second, empty database, so it works wherever SQLite
does, and the system releases it if its process dies.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager


class ProcessLock:
    def __init__(self, empty_database: sqlite3.Connection) -> None:
        self._db = empty_database
        self._db.execute("PRAGMA journal_mode = MEMORY")

    @contextmanager
    def held(self) -> Iterator[None]:
        self._db.execute("BEGIN IMMEDIATE")
        try:
            yield
        finally:
            self._db.rollback()

    def close(self) -> None:
        self._db.close()
