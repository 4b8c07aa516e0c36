"""Writes that share a transaction get what each would have got alone."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pytest
from werkzeug.test import create_environ

from bingo.errors import Unavailable
from bingo.server import shared_commits
from bingo.server.shared_commits import serve_together
from bingo.store.table import Conflict, Item, Key, Put


def put(name, expected=None, kind="thing"):
    return Put(Item(Key("p", name), kind, 1, "v1", "{}", None), expected)


def stored(table):
    """As another thread sees it."""
    with ThreadPoolExecutor(1) as other:
        return [item.key.sk for item in other.submit(table.list, "p").result()]


def test_nobody_else_sees_them_until_the_end_and_a_conflict_spoils_only_its_own(sqlite_table):
    with sqlite_table.together():
        sqlite_table.commit([put("a")])
        with pytest.raises(Conflict):
            sqlite_table.commit([put("b"), put("a")])
        sqlite_table.commit([put("c"), put("a", "v1")])
        assert (len(sqlite_table.list("p")), stored(sqlite_table)) == (2, [])
    assert stored(sqlite_table) == ["a", "c"]


def test_one_that_fails_halfway_leaves_none_of_them(sqlite_table):
    def three_commits():
        with sqlite_table.together():
            for changes in ([put("a")], [put("b"), put("c", kind=None)], [put("d")]):
                with suppress(Unavailable):
                    sqlite_table.commit(changes)

    with pytest.raises(Unavailable):
        three_commits()
    sqlite_table.commit([put("e")])
    assert stored(sqlite_table) == ["e"]


@pytest.fixture
def three_cards(local_world, monkeypatch):
    """Asks for them at once and gives the statuses. The store must hold just those that were answered."""
    monkeypatch.setattr(shared_commits, "_LONGEST_SECONDS", 60)

    def ask(together):
        first, *waiting = (create_environ("/api/cards", method="POST", json={}) for _ in range(3))
        replies = []
        while first:
            replies += serve_together(local_world.app, together, first, lambda: waiting and waiting.pop())
            first = waiting and waiting.pop()
        answered = {f"card#{json.loads(reply.body)['id']}" for reply in replies if reply.status == 201}
        assert {item.key.pk for item in local_world.items()} == answered
        return [reply.status for reply in replies]

    return ask


@pytest.mark.parametrize("fails", [False, True])
def test_they_take_one_transaction_and_are_served_again_alone_if_it_fails(sqlite_table, three_cards, fails):
    transactions = []

    @contextmanager
    def together():
        with sqlite_table.together():
            transactions.append(None)
            yield
            if fails:
                raise Unavailable("injected")

    assert (three_cards(together), len(transactions)) == ([201] * 3, 1)


def test_none_is_told_of_a_success_that_missed_the_disk(sqlite_table, three_cards, tmp_path):
    (tmp_path / "test.sqlite3").chmod(0o400)
    assert three_cards(sqlite_table.together) == [503] * 3
