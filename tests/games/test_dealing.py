from collections import Counter
from functools import partial
from hashlib import sha256

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bingo.cards.rules.card import check_layout
from bingo.common.keys import Keys
from bingo.common.shapes import LIST_SHAPES, SHAPES
from bingo.errors import Refusal
from bingo.games.rules import dealing
from bingo.games.rules.labels import label_of
from tests.support.world import SECRET

KEYS = Keys(SECRET)
each_shape = pytest.mark.parametrize("shape", LIST_SHAPES.values(), ids=LIST_SHAPES)


@pytest.mark.parametrize(
    ("shape", "squares", "serial", "layout"),
    [
        ("3x4", 12, 1, "5 9 0 0  0 0 10 8  0 11 0 6"),
        ("3x4", 40, 2, "9 0 0 18  40 0 10 0  0 32 0 3"),
        ("3x4", 200, 10_000, "73 0 0 26  147 137 0 0  60 0 80 0"),
        ("4x4", 20, 1, "6 14 18 16  13 5 1 10  9 12 8 11  4 3 2 7"),
        ("4x4", 40, 1, "26 23 13 20  4 9 11 28  31 32 12 25  2 24 1 8"),
        ("4x4", 200, 10_000, "47 107 197 192  26 122 161 61  4 163 58 166  144 168 10 46"),
        ("5x5", 30, 1, "6 2 3 1 4  14 20 27 8 25  13 10 0 24 17  9 15 26 22 19  30 18 23 7 21"),
        ("5x5", 40, 10_000, "7 31 27 4 36  39 32 23 24 13  5 1 0 21 12  9 19 3 33 28  38 25 20 17 10"),
        (
            "5x5",
            200,
            1,
            "66 149 195 109 8  82 116 155 78 180  19 169 0 113 124  114 90 135 161 110  16 193 99 182 150",
        ),
    ],
)
def test_paper_that_is_already_printed_never_changes(shape, squares, serial, layout):
    assert dealing.draw(KEYS, "7kq3m9xa", squares, serial, SHAPES[shape]) == bytes(map(int, layout.split()))


def test_nor_do_its_labels():
    labels = [str(label_of(KEYS, "7kq3m9xa", serial)) for serial in (1, 2, 10_000)]
    assert labels == ["1-034C-XK2J", "2-JCTG-ZWQY", "10000-HCX8-0YJH"]


@given(st.text(min_size=1), st.integers(12, 200), st.integers(1, 10**30))
def test_a_classic_card_has_two_situations_a_row_and_no_empty_column(secret, squares, serial):
    layout = dealing.draw(Keys(secret), "7kq3m9xa", squares, serial, SHAPES["3x4"])
    check_layout(dealing.numbers(layout))
    assert max(layout) <= squares
    assert all(any(layout[column::4]) for column in range(4))


@pytest.mark.parametrize(("name", "cells", "blanks"), [("4x4", 16, []), ("5x5", 25, [12])])
@given(squares=st.integers(30, 200), serial=st.integers(1, 10**30))
def test_a_square_card_is_full_of_different_situations(name, cells, blanks, squares, serial):
    layout = dealing.draw(KEYS, "7kq3m9xa", squares, serial, SHAPES[name])
    assert [cell for cell, number in enumerate(layout) if not number] == blanks
    assert len(set(layout)) == len(layout) == cells
    assert max(layout) <= squares


def test_every_pattern_of_a_classic_card_comes_up():
    layouts = [dealing.draw(KEYS, "7kq3m9xa", 40, serial, SHAPES["3x4"]) for serial in range(1, 4001)]
    assert len({tuple(map(bool, layout)) for layout in layouts}) == 114


@each_shape
def test_every_situation_comes_up_about_as_often_even_in_the_cell_drawn_last(shape):
    layouts = [dealing.draw(KEYS, "7kq3m9xa", 40, serial, shape).strip(b"\0") for serial in range(1, 4001)]
    anywhere, last = Counter(b"".join(layouts)), Counter(layout[-1] for layout in layouts)
    assert all(anywhere[number] == pytest.approx(100 * shape.situations, abs=130) for number in range(1, 41))
    assert all(last[number] == pytest.approx(100, abs=40) for number in range(1, 41))


@each_shape
@settings(max_examples=settings().max_examples // 10)
@given(game_id=st.text("abc", max_size=8), spare=st.integers(0, 2), size=st.integers(100, 1000))
def test_a_list_bears_what_it_is_said_to_with_no_two_cards_alike(shape, game_id, spare, size):
    squares = shape.shortest_list + spare
    drawing = partial(dealing.draw, KEYS, game_id, squares, shape=shape)
    total, dealt = dealing.bearable(squares, shape), {}
    taken = set()
    while wanted := min(size if not dealt else 1000, total - len(dealt)):
        dealt |= dealing.deal(drawing, max(dealt, default=0) + 1, wanted, taken, 1)
    assert len({frozenset(layout) for layout in dealt.values()}) == total


def test_the_shortest_list_of_each_shape_bears_a_roomful():
    bears = {name: dealing.bearable(shape.shortest_list, shape) for name, shape in LIST_SHAPES.items()}
    assert bears == {"3x4": 160, "4x4": 380, "5x5": 9980}


def test_a_batch_may_pass_over_32_serials_and_no_more():
    def repeating(times):
        return lambda serial: bytes([1 if serial <= 1 + times else 2])

    assert list(dealing.deal(repeating(32), 1, 2, set(), 1)) == [1, 34]
    with pytest.raises(Refusal, match="Pide 1 como mucho"):
        dealing.deal(repeating(33), 1, 2, set(), 1)


def test_three_thousand_released_layouts_are_the_same_to_the_byte():
    layouts = (
        dealing.draw(KEYS, "7kq3m9xa", squares, serial, shape)
        for shape in LIST_SHAPES.values()
        for squares in (shape.shortest_list, 200)
        for serial in range(1, 501)
    )
    assert sha256(b"".join(layouts)).hexdigest()[:32] == "1fecbac21209cbf589f9b096b69dbcb2"
