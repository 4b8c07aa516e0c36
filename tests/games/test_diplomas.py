"""Diplomas in a called game."""

import pytest

from bingo.cards import service as cards
from bingo.cards.model import find_card
from tests.support.games import Organiser, squares
from tests.support.world import ok, refusal


@pytest.fixture
def organiser(world):
    return Organiser(world)


@pytest.fixture
def card(organiser):
    return organiser.cards(1)[0]


def spare(card):
    return [number for number in range(1, 41) if number not in card["cells"]]


def test_a_diploma_needs_a_checked_bingo_and_outlives_the_game(world, organiser, card):
    ok(organiser.call([spare(card)[0], *squares(card)]))
    assert refusal(organiser.diploma(card)) == (409, "not_won")
    ok(organiser.check(card))
    diploma = ok(organiser.diploma(card))
    assert diploma["event"] == {"title": "Quedada del club", "round": 1, "call": 7, "serial": 1, "place": 1}
    assert ok(organiser.diploma(card, "Mercedes")) == diploma | {"nick": "Mercedes"}
    assert [item.kind for item in world.items() if "Mercedes" in item.body] == ["card"]
    organiser.send("DELETE")
    page = world.get(f"/v/{diploma['id']}").text
    assert all(words in page for words in ("Verificado", "Mercedes", "Voz Cantante", "7.ª bola"))


def test_a_diploma_holds_the_calls_that_it_rests_on_and_no_others(organiser, card):
    organiser.win_bingo(card)
    ok(organiser.call([*squares(card), spare(card)[0]]))
    ok(organiser.diploma(card))
    ok(organiser.call(squares(card)))
    assert refusal(organiser.call(squares(card)[:5])) == (409, "diploma_issued")


def test_an_undo_that_races_a_diploma_stops_it(world, organiser, card):
    organiser.win_bingo(card)
    world.table.before("commit", lambda: ok(organiser.call(squares(card)[:5])))
    assert refusal(organiser.diploma(card)) == (409, "not_won")
    assert "card" not in {item.kind for item in world.items()}


def test_an_erased_diploma_frees_its_calls_and_can_be_issued_anew(world, organiser, card):
    organiser.win_bingo(card)
    erased = ok(organiser.diploma(card))
    cards.delete_card(world.ctx, find_card(world.ctx, erased["id"]))
    ok(organiser.call([]))
    organiser.win_bingo(card)
    assert ok(organiser.diploma(card))["id"] != erased["id"]
