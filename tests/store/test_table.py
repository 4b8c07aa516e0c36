"""Both adapters keep the promises of the Table interface."""

import pytest

from bingo.errors import Unavailable
from bingo.store import retry
from bingo.store.dynamo import DynamoTable
from bingo.store.table import Check, Conflict, Delete, Item, Key, Put
from tests.support.world import at_once


@pytest.fixture
def dynamo_through_boto3_table(dynamo):
    return DynamoTable(dynamo, "bingo")


@pytest.fixture(params=["sqlite", "dynamo", "dynamo_through_boto3"])
def table(request):
    """The other tests take a shortcut to moto, so the real client is tried here too."""
    return request.getfixturevalue(f"{request.param}_table")


def item(sk, version="v1", pk="p", body="{}", ttl=None):
    return Item(Key(pk, sk), "thing", 1, version, body, ttl)


def test_an_item_reads_back_as_written(table):
    written = item("a", body='{"ñ": "⚡"}', ttl=5)
    table.commit([Put(written, None)])
    assert (table.get(written.key), table.get(Key("p", "b"))) == (written, None)


def test_a_list_is_one_partition_in_order_however_many_pages_it_takes(table):
    big = [item(f"seat#{number}", body="x" * 300_000) for number in range(5)]
    for each in (*reversed(big), item("group"), item("seat#9", pk="q")):
        table.commit([Put(each, None)])
    assert table.list("p", "seat#") == big
    assert (len(table.list("p")), len(list(table.scan()))) == (6, 7)


@pytest.mark.parametrize(
    "loser",
    [
        Put(item("a", "v2"), None),
        Put(item("a", "v2"), "v0"),
        Put(item("gone", "v2"), "v1"),
        Delete(Key("p", "a"), "v0"),
        Check(Key("p", "a"), None),
        Check(Key("p", "gone"), "v1"),
    ],
)
@pytest.mark.parametrize("others", [[], [Put(item("b", "v3"), None)]], ids=["alone", "in company"])
def test_a_commit_with_one_wrong_expectation_changes_nothing(table, loser, others):
    table.commit([Put(item("a"), None)])
    with pytest.raises(Conflict):
        table.commit([*others, loser])
    assert list(table.scan()) == [item("a")]


def test_one_of_many_racing_writers_wins(table):
    def write(version):
        try:
            table.commit([Put(item("a", version), None), Put(item("b", version), None)])
        except Conflict:
            return None
        return version

    [winner] = filter(None, at_once(lambda n=n: write(f"v{n}") for n in range(16)))
    assert [each.version for each in table.list("p")] == [winner, winner]


def test_counters_count_and_are_not_items(table):
    assert sorted(at_once([lambda: table.bump("n", 99)] * 8)) == list(range(1, 9))
    assert (table.bump("n", 99, by=0), list(table.scan())) == (8, [])


def test_a_commit_that_dynamodb_would_reject_fails_everywhere(table):
    with pytest.raises(ValueError, match="different key"):
        table.commit([Put(item("a"), None), Check(Key("p", "a"), None)])


def test_endless_contention_ends_as_unavailable(monkeypatch):
    def lose():
        raise Conflict

    monkeypatch.setattr(retry, "PATIENCE_SECONDS", 0.05)
    with pytest.raises(Unavailable):
        retry.retrying(lose)


def test_a_list_with_a_limit_gives_the_first_items(table):
    table.commit([Put(item(sk), None) for sk in ("b2", "a", "b3", "b1")])
    assert [each.key.sk for each in table.list("p", "b", limit=2)] == ["b1", "b2"]
    assert len(table.list("p", limit=5)) == 4
    assert table.get(Key("p", "a"), eventual=True) == item("a")
