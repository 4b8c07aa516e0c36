"""Random evenings: a laptop and a phone by themselves, then with guests and a helper, and then with sales.

EVENINGS=300 plays more of them.
"""

import os
from collections import Counter
from itertools import cycle
from random import Random

import pytest

from bingo.common.shapes import LIST_SHAPES
from bingo.games.service.results import PlacedWin
from tests.proofs.evening import Evening
from tests.proofs.evening_with_guests import EveningWithGuests
from tests.proofs.evening_with_sales import EveningWithSales
from tests.support.devices import running

EVENINGS, TURNS = int(os.environ.get("EVENINGS", "5")), 160

# What the screens ask of the state, with no screens.
ENTRY = 'export * from "./games/state/model-device";'


@pytest.fixture
def play(local_world, monkeypatch, tmp_path):
    """Gives how often each hard case came up."""

    def evenings(count, fault=None, kind=Evening):
        tally = Counter()
        with running(tmp_path, ENTRY) as node:
            for seed, shape in zip(range(count), cycle(LIST_SHAPES)):
                monkeypatch.setattr("bingo.games.service.lifecycle.new_id", f"{seed:08}".lower)
                evening = kind(local_world, node, shape, Random(seed), tally, fault)
                for _ in range(TURNS):
                    evening.turn()
                evening.settle()
                tally["awards"] += len(evening.server["awards"])
        return +tally

    return evenings


def test_two_devices_and_the_server_end_in_agreement_and_lose_nothing_unasked(play):
    conflicts = {"keepMine", "takeTheirs", "wins at stake", "told of a loss"}
    assert set(play(EVENINGS)) == {*conflicts, "awards", "late calls", "lost races", "lost replies"}


@pytest.mark.parametrize("fault", ["calls are overwritten", "an award is overwritten", "nobody is told"])
def test_the_model_finds_a_planted_fault(play, fault):
    with pytest.raises(AssertionError) as found:
        play(9, fault)
    assert found.traceback[-1].name in ("deliver", "answer")


def test_with_guests_and_a_helper_the_room_sees_no_name_that_was_not_let_through(play):
    tally = play(max(2, EVENINGS // 2), kind=EveningWithGuests)
    assert {"names held back", "names shown", "names erased", "helper's writes", "lost replies"} <= set(tally)


@pytest.mark.parametrize("fault", ["a check lets the name through", "letting through sends the name"])
def test_the_model_finds_a_planted_fault_with_names(play, fault):
    with pytest.raises(AssertionError) as found:
        play(9, fault, EveningWithGuests)
    assert found.traceback[-1].name == "inspect_names"


def test_the_model_finds_a_server_that_leaks_a_name(play, monkeypatch):
    monkeypatch.setattr(PlacedWin, "shown_name", property(lambda win: win.player))
    with pytest.raises(AssertionError) as found:
        play(3, kind=EveningWithGuests)
    assert found.traceback[-1].name == "inspect_names"


def test_with_sales_and_voids_only_cards_in_play_win_and_no_voided_name_shows(play):
    tally = play(max(5, EVENINGS), kind=EveningWithSales)
    assert {"wins refused", "late notes", "voided wins", "prizes that outlive a ticket"} <= set(tally)


@pytest.mark.parametrize("fault", ["a note is overwritten", "a late note stays in its round"])
def test_the_model_finds_a_planted_fault_with_sales(play, fault):
    with pytest.raises(AssertionError) as found:
        play(9, fault, EveningWithSales)
    assert found.traceback[-1].name == "inspect_note"


def test_the_model_finds_a_server_that_lets_an_unsold_card_win(play, monkeypatch):
    monkeypatch.setattr("bingo.games.rules.verdict.is_handed_out", lambda *_: True)
    with pytest.raises(AssertionError) as found:
        play(9, kind=EveningWithSales)
    assert found.traceback[-1].name == "inspect_wins"


def test_the_model_finds_a_server_that_keeps_a_voided_name(play, monkeypatch):
    monkeypatch.setattr("bingo.games.service.voiding._clear_some", lambda *_: True)
    with pytest.raises(AssertionError) as found:
        play(3, kind=EveningWithSales)
    assert found.traceback[-1].name == "inspect_names"
