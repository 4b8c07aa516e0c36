"""The benchmarks' figures that are counts, and so are the same on every machine."""

import pytest

from bench import costs, store_calls
from bench.prices import bill
from bench.units import Meter
from bingo.store.table import Item, Key, Put


def test_no_request_of_a_player_makes_more_store_calls_than_it_may():
    figures = list(store_calls.figures())
    assert [figure for figure in figures if figure.misses or not figure.value] == []
    assert len(figures) == 4


def test_the_meter_rounds_up_and_doubles_a_transaction(sqlite_table):
    def put(name, kilobytes):
        return Put(Item(Key("a", name), "card", 1, "v", "x" * 1024 * kilobytes), None)

    meter = Meter(sqlite_table)
    meter.commit([put("alone", 4)])
    assert meter.used["writes"] == 5
    meter.commit([put("one", 0), put("two", 1)])
    assert meter.used["writes"] == 5 + 2 * (1 + 2)
    meter.get(Key("a", "missing"))
    meter.list("a")
    assert (meter.used["reads"], meter.used["calls"]) == (1 + 2, 4)


def test_a_free_allowance_comes_off_the_bill_and_never_below_zero():
    player = {"invocations": 3}
    assert bill(player, 1_000_000)["Lambda"] - bill(player, 0)["Lambda"] == pytest.approx(0.60)
    assert bill(player, 1_000_000, allowances=True)["Lambda"] == pytest.approx(0.40, abs=0.001)
    assert bill(player, 1000, allowances=True)["Lambda"] == 0


def test_the_cost_page_can_be_written_again_from_a_month_of_play():
    habits, player = costs.measured()
    *asked, scan = habits.values()
    assert all(used["edge"] and used["sent"] for used in asked)
    assert scan["reads"] > 0
    tables = costs.tables(habits, player)
    page = costs.rewritten(costs.PAGE.read_text(encoding="utf-8"), tables)
    assert all(table in page for table in tables.values())
    assert costs.rewritten(page, tables) == page
