"""The 90-ball card: its rules, its fairness, and how its strips are dealt."""

from collections import Counter
from functools import partial
from itertools import combinations
from math import sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bingo.common.keys import Keys
from bingo.common.shapes import NINETY
from bingo.games.rules import dealing
from tests.support.games import Organiser, phrases, squares
from tests.support.world import SECRET, ok, refusal

DRAW = partial(dealing.draw, Keys(SECRET), "7kq3m9xa", 90, shape=NINETY)
STRIPS = 3000


def column_of(number):
    return min(number // 10, 8)


def is_about(count, chance, tries=STRIPS):
    """Within 4.5 standard deviations, which a fair count leaves once in 150,000 times."""
    return abs(count - tries * chance) <= 4.5 * sqrt(tries * chance * (1 - chance))


@pytest.fixture(scope="module")
def strips():
    return [[DRAW(6 * strip + place) for place in range(1, 7)] for strip in range(STRIPS)]


@pytest.mark.parametrize(
    ("serial", "layout"),
    [
        (1, "8 10 21 0 44 0 60 0 0   0 0 22 33 0 57 66 0 84   0 13 0 0 47 59 0 75 88"),
        (2, "0 11 20 0 0 56 0 71 89   2 19 0 31 49 0 64 0 0   0 0 28 39 0 58 65 73 0"),
        (3, "7 0 0 30 41 53 0 74 0   0 12 27 0 0 54 67 0 81   0 0 29 34 43 0 0 78 83"),
        (4, "0 15 0 0 45 50 62 79 0   4 18 25 36 0 0 0 0 82   5 0 0 0 48 52 68 0 85"),
        (5, "3 0 23 35 0 0 0 70 80   0 16 26 0 0 55 63 0 87   9 0 0 38 42 0 69 76 0"),
        (6, "0 0 24 32 40 51 0 72 0   1 14 0 0 0 0 61 77 86   6 17 0 37 46 0 0 0 90"),
        (10_000, "2 0 20 0 42 0 60 73 0   0 13 25 0 0 0 68 79 80   7 0 0 36 44 55 0 0 84"),
    ],
)
def test_a_strip_that_is_already_printed_never_changes(serial, layout):
    assert DRAW(serial) == bytes(map(int, layout.split()))


@given(st.text(min_size=1), st.integers(0, 10**30))
def test_every_strip_and_each_of_its_cards_obeys_the_rules(secret, strip):
    cards = [dealing.draw(Keys(secret), "7kq3m9xa", 90, 6 * strip + place, NINETY) for place in range(1, 7)]
    assert sorted(filter(None, b"".join(cards))) == list(range(1, 91))
    for card in cards:
        assert [row.count(0) for row in NINETY.in_rows(card)] == [4, 4, 4]
        for column in range(9):
            numbers = list(filter(None, card[column::9]))
            assert len(numbers) in (1, 2)
            assert numbers == sorted(numbers)
            assert set(map(column_of, numbers)) == {column}


def test_each_number_is_as_likely_on_any_card_of_its_strip(strips):
    found = Counter(
        (place, number) for strip in strips for place, card in enumerate(strip) for number in card
    )
    assert all(is_about(found[place, number], 1 / 6) for place in range(6) for number in range(1, 91))


def test_a_columns_numbers_are_as_likely_in_any_row_and_on_any_card(strips):
    for place in range(6):
        filled = Counter(cell for strip in strips for cell, number in enumerate(strip[place]) if number)
        in_column = [9, *[10] * 7, 11]
        assert all(is_about(filled[cell], in_column[cell % 9] / 18) for cell in range(27))


def test_any_two_numbers_of_a_column_are_as_likely_to_share_a_card(strips):
    cards = [card for strip in strips for card in strip]
    for column in range(9):
        numbers = [number for number in range(1, 91) if column_of(number) == column]
        together = Counter(tuple(filter(None, card[column::9])) for card in cards)
        pairs = list(combinations(numbers, 2))
        assert all(is_about(together[pair], (len(numbers) - 6) / len(pairs)) for pair in pairs)


def test_neighbouring_columns_are_no_likelier_than_others_to_be_short_together(strips):
    short = Counter(
        pair
        for first, *_ in strips
        for pair in combinations([column for column in range(1, 8) if first[column::9].count(0) == 2], 2)
    )
    assert len(short) == 21
    assert all(is_about(count, short.total() / 21 / STRIPS) for count in short.values())


def test_a_repeated_card_passes_over_its_whole_strip():
    dealt = dealing.deal(DRAW, 1, 14, {dealing.hand_of(DRAW(9))}, 6)
    assert list(dealt) == [*range(1, 7), *range(13, 21)]


def test_a_game_of_numbers_takes_no_list(local_world):
    game = Organiser(local_world, shape="3x9").game()
    assert game["situations"] == [{"number": number, "text": str(number)} for number in range(1, 91)]
    assert (game["bears"], game["isOwn"]) == (10_000, True)
    body = {"title": "Fiestas", "shape": "3x9", "situations": phrases(90)}
    for path in ("/api/games", "/api/lists"):
        assert refusal(local_world.post(path, body)) == (400, "invalid")
    assert "3x9" not in ok(local_world.post("/api/lists", body | {"shape": "3x4", "preview": True}))["shapes"]


def test_batches_and_runs_of_phones_start_at_a_strips_first_card(local_world):
    organiser = Organiser(local_world, shape="3x9", phones=2)
    ok(organiser.send("PATCH", "", {"phones": 3}))
    first, second = organiser.cards(8), organiser.cards(1)
    ok(organiser.send("PATCH", "", {"phones": 4}))
    guests = [ok(local_world.post(f"{organiser.path}/tickets", {"name": "Ana"}), 201) for _ in range(4)]
    serials = [[card["serial"] for card in cards] for cards in (guests, first, second)]
    assert serials == [[1, 2, 3, 25], list(range(7, 15)), [19]]
    assert sorted(number for card in first[:6] for number in squares(card)) == list(range(1, 91))
    for never_dealt in (4, 15, 18, 20):
        assert refusal(organiser.send("POST", "/check", {"serial": never_dealt})) == (404, "not_found")
    assert organiser.win_bingo(guests[-1])["newWins"] == ["line", "bingo"]
