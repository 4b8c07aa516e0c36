"""The model that the benchmarks run on does what DynamoDB does to a crowd."""

from contextlib import suppress
from functools import partial

from bench.modelled import Model
from bingo.errors import Unavailable
from bingo.store.retry import retrying
from bingo.store.table import Check, Item, Key, Put


def writing(pk, sk, size=1):
    return Put(Item(Key(pk, sk), "thing", 1, "v1", "x" * size), None)


def test_requests_overlap_and_take_virtual_time():
    model, cards = Model(), []
    for _ in range(5):
        model.start(lambda: cards.append(model.world.issue()), after=60)
    model.run()
    assert len(cards) == 5
    assert 60.01 <= model.seconds < 60.05


def test_transactions_that_share_an_item_get_through_one_at_a_time():
    model = Model()
    for name in "abc":
        changes = [writing(name, "own"), Check(Key("shared", "item"), None)]
        model.start(partial(retrying, partial(model.table.commit, changes)))
    model.run()
    assert len(model.world.items()) == 3
    assert model.table.used["overlapped"] >= 3


def test_a_partition_is_held_to_its_units():
    model, served = Model(), []
    model.table.commit([writing("hot", "item", size=400_000)])

    def read():
        with suppress(Unavailable):
            served.append(model.table.get(Key("hot", "item")))

    for number in range(1000):
        model.start(read, after=number / 100)
    model.run()
    assert 300 < len(served) <= 3000 / 98 * (model.seconds + 1) + 1
