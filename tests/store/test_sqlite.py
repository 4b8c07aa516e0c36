"""What only SQLite promises."""

import sqlite3
from contextlib import closing

import pytest

from bingo.errors import Unavailable
from bingo.store import sqlite
from bingo.store.sqlite import SqliteTable
from bingo.store.table import Delete, Item, Key, Put


def item(number):
    return Item(Key(f"{number:04}", "s"), "thing", 1, "v1", "{}")


def test_a_snapshot_is_one_moment(sqlite_table):
    before = [item(number) for number in range(1200)]
    for each in before:
        sqlite_table.commit([Put(each, None)])
    snapshot = sqlite_table.snapshot()
    first = next(snapshot)
    sqlite_table.commit([Delete(before[-1].key, "v1"), Put(item(9999), None)])
    assert [first, *snapshot] == before


def test_a_commit_is_flushed_from_the_drives_cache_on_macos(sqlite_table):
    assert sqlite_table._db.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_no_checkpoint_runs_while_another_process_writes(sqlite_table, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "_BUSY_MS", 0)
    with closing(SqliteTable(tmp_path / "test.sqlite3")) as other:
        statements = []
        other._db.set_trace_callback(statements.append)
        with sqlite_table.together(), pytest.raises(Unavailable) as refused:
            other.scrub()
        assert (refused.value.__cause__.sqlite_errorcode, statements) == (sqlite3.SQLITE_BUSY, [])
        assert other.scrub()
