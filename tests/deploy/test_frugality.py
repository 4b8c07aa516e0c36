"""The benchmarks' figures that are counts, and so are the same on every machine."""

from tests.bench import store_calls


def test_no_request_of_a_player_makes_more_store_calls_than_it_may():
    figures = list(store_calls.figures())
    assert [figure for figure in figures if figure.misses or not figure.value] == []
    assert len(figures) == 4
