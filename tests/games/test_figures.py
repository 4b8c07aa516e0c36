"""The prize for a figure, whose cells belong to the round."""

import re

import pytest

from tests.support.games import Organiser
from tests.support.world import ok, refusal

CORNERS, CENTRE = [0, 3, 12, 15], [5, 6, 9, 10]


@pytest.fixture
def organiser(local_world):
    return Organiser(local_world, shape="4x4", prizes=["bingo", "figure", "twoLines"], figure=CORNERS[::-1])


def numbers_in(card, figure):
    return [card["cells"][cell] for cell in figure]


@pytest.mark.parametrize(
    ("shape", "figure"),
    [
        *(("4x4", each) for each in (None, [], [3], [3, 3], [0, 16], [-1, 2])),
        ("5x5", [0, 12]),
        ("3x4", [0, 1]),
        ("3x9", [0, 1]),
    ],
)
def test_a_figure_is_two_or_more_of_a_square_cards_cells(local_world, shape, figure):
    body = {"title": "Fiestas", "shape": shape, "prizes": ["figure"], "figure": figure}
    assert refusal(local_world.post("/api/games", body)) == (400, "invalid")


def test_each_round_is_judged_by_its_own_figure(local_world, organiser):
    assert organiser.created["prizes"] == ["twoLines", "figure", "bingo"]
    [card] = organiser.cards(1)
    ok(organiser.call(numbers_in(card, CORNERS)))
    assert refusal(organiser.send("PATCH", "", {"figure": CENTRE})) == (409, "round_started")
    assert ok(organiser.send("PATCH", "", {"figure": CORNERS}))["figure"] == CORNERS
    assert organiser.next_round()["figure"] == CORNERS
    ok(organiser.send("PATCH", "", {"figure": CENTRE}))
    ok(organiser.call(numbers_in(card, [0, *CENTRE])))
    assert ok(organiser.check(card, round=1))["completedOn"]["figure"] == 4
    assert ok(organiser.check(card))["completedOn"]["figure"] == 5
    assert [claim["figure"] for claim in ok(organiser.award("figure", [1]))["claims"]] == [CORNERS, CENTRE]
    live = ok(local_world.get(f"{organiser.path}/live"))
    assert (live["figure"], live["awarded"]) == (CENTRE, ["figure"])


def test_the_cells_can_go_only_with_the_prize(organiser):
    [card] = organiser.cards(1)
    ok(organiser.call(numbers_in(card, CORNERS)))
    assert ok(organiser.check(card))["newWins"] == ["figure"]
    ok(organiser.call([]))
    assert refusal(organiser.send("PATCH", "", {"figure": None})) == (400, "invalid")
    game = ok(organiser.send("PATCH", "", {"figure": None, "prizes": ["bingo"]}))
    assert (game["figure"], game["wins"]) == (None, [])
    assert refusal(organiser.send("PATCH", "", {"prizes": ["figure"]})) == (400, "invalid")


def test_a_cards_page_marks_the_figures_cells(local_world, organiser):
    [card] = organiser.cards(1)
    page = local_world.get(f"/p/{organiser.id}/{card['label']}").text
    assert list(map(int, re.findall(r"data-figure>\s*<b>(\d+)", page))) == numbers_in(card, CORNERS)
