"""Calls, checks and rounds."""

import json
import logging

import pytest
from msgspec.structs import replace
from werkzeug.test import Client

from bingo.definitions import LIMITS
from bingo.games.service import calling
from tests.support.games import Organiser, squares, tie
from tests.support.tables import outage
from tests.support.world import at_once, ok, refusal


@pytest.fixture
def organiser(world):
    return Organiser(world)


@pytest.fixture
def card(organiser):
    return organiser.cards(1)[0]


def spare(card):
    return [number for number in range(1, 41) if number not in card["cells"]]


def test_calls_build_on_a_revision_unless_they_change_nothing(organiser):
    assert ok(organiser.call([7, 31]))["revision"] == 1
    assert ok(organiser.call([7, 31], revision=0))["revision"] == 1
    assert refusal(organiser.call([7, 30], revision=0)) == (409, "stale")
    for calls in ([0], [41], [7, 7], [10**30]):
        assert refusal(organiser.call(calls, revision=0)) == (400, "invalid")
    assert organiser.game()["calls"] == [7, 31]


def test_a_win_is_recorded_and_logged_once_however_many_check_it(organiser, card, caplog):
    ok(organiser.call(squares(card)[:2]))
    assert organiser.wins() == []
    with caplog.at_level(logging.INFO, "bingo"):
        verdicts = at_once([lambda: ok(organiser.check(card))] * 4)
    assert sorted(verdict["newWins"] for verdict in verdicts) == [[], [], [], ["line"]]
    assert organiser.wins() == [("line", 1, 2, 1)]
    [event] = [each for each in map(json.loads, caplog.messages) if each["event"] == "win"]
    assert (event["game"], event["serial"], event["player"]) == (organiser.id, 1, None)


@pytest.mark.parametrize("moment", ["before", "after"])
def test_a_check_whose_commit_fails_ends_right_when_repeated(world, organiser, card, moment):
    ok(organiser.call(squares(card)))
    getattr(world.table, moment)("commit", outage)
    assert refusal(organiser.check(card)) == (503, "unavailable")
    assert ok(organiser.check(card))["won"]
    assert organiser.wins() == [("line", 1, 2, 1), ("bingo", 1, 6, 1)]


@pytest.mark.parametrize("step", [1, -1])
def test_cards_that_finish_on_one_call_are_both_first_in_either_order(local_world, step):
    organiser = Organiser(local_world, prizes=["bingo"])
    dealt = organiser.cards(20)
    first, second, calls = tie(dealt)
    third = next(card for card in dealt if not set(squares(card)) <= set(calls))
    ok(organiser.call(calls + [number for number in squares(third) if number not in calls]))
    for card in [third, first, second][::step]:
        ok(organiser.check(card))
    places = {serial: place for _, serial, _, place in organiser.wins()}
    assert places == {first["serial"]: 1, second["serial"]: 1, third["serial"]: 3}


def test_taking_back_a_call_withdraws_its_wins_until_they_are_checked_again(organiser, card):
    organiser.win_bingo(card)
    ok(organiser.call(squares(card)[:5]))
    ok(organiser.call(squares(card)))
    assert organiser.wins() == [("line", 1, 2, 1)]
    assert refusal(organiser.diploma(card)) == (409, "not_won")
    assert ok(organiser.check(card))["newWins"] == ["bingo"]
    ok(organiser.call(squares(card)[::2]))
    assert organiser.wins() == []


def test_a_late_check_can_keep_to_the_calls_that_its_device_knew(organiser, card):
    ok(organiser.call(squares(card)))
    assert ok(organiser.check(card, upTo=3))["completedOn"] == {"line": 2, "bingo": None}
    assert organiser.wins() == [("line", 1, 2, 1)]


def test_a_new_round_starts_once_and_the_same_paper_wins_again(organiser, card):
    organiser.win_bingo(card)
    started = organiser.next_round()
    assert (started["round"], started["calls"], started["pastRounds"]) == (2, [], [squares(card)])
    assert ok(organiser.send("POST", "/rounds", {"revision": 1}), 201) == started
    assert refusal(organiser.send("POST", "/rounds", {"revision": 0})) == (409, "stale")
    assert organiser.win_bingo(card)["newWins"] == ["line", "bingo"]
    assert [win["round"] for win in organiser.game()["wins"]] == [1, 1, 2, 2]


def test_a_finished_round_takes_checks_under_its_own_prizes_but_no_calls(organiser, card):
    ok(organiser.call(squares(card)))
    organiser.next_round()
    ok(organiser.send("PATCH", "", {"prizes": ["twoLines"]}))
    assert ok(organiser.check(card, round=1))["newWins"] == ["line", "bingo"]
    assert ok(organiser.diploma(card, round=1))["event"]["round"] == 1
    ok(organiser.call(squares(card), round=1, revision=0))
    assert refusal(organiser.call([*squares(card), spare(card)[0]], round=1)) == (409, "stale")
    assert refusal(organiser.check(card, round=3)) == (400, "invalid")


def test_a_finished_round_takes_late_calls_that_only_add_to_it(organiser, card):
    ok(organiser.call(squares(card)[:2]))
    before = organiser.next_round()
    for calls in (squares(card)[:1], squares(card)[1:]):
        assert refusal(organiser.call(calls, round=1, late=True)) == (409, "stale")
    after = ok(organiser.call(squares(card), round=1, revision=0, late=True))
    assert (after["pastRounds"], after["calls"], after["revision"]) == (
        [squares(card)],
        [],
        before["revision"],
    )
    assert ok(organiser.check(card, round=1, prize="bingo"))["won"]
    assert organiser.game()["pastEdits"] == 2
    assert refusal(organiser.call([1], revision=0, late=True)) == (409, "stale")


def test_a_finished_round_is_corrected_only_by_a_sender_who_knows_its_calls(organiser, card):
    organiser.win_bingo(card)
    organiser.next_round()
    calls = squares(card)
    assert refusal(organiser.call(calls[:5], round=1, replaces=calls[:4])) == (409, "stale")
    assert ok(organiser.call(calls[:5], round=1, replaces=calls))["pastRounds"] == [calls[:5]]
    assert organiser.wins() == [("line", 1, 2, 1)]
    ok(organiser.call(calls, round=1, replaces=calls[:5]))
    assert ok(organiser.check(card, round=1))["newWins"] == ["bingo"]
    ok(organiser.diploma(card, round=1))
    assert refusal(organiser.call(calls[1:], round=1, replaces=calls)) == (409, "diploma_issued")


def test_a_game_says_who_called_last_and_when(local_world):
    organiser = Organiser(local_world)
    assert (organiser.game()["caller"], organiser.game()["calledAt"]) == (None, None)
    first = ok(organiser.call([1, 2, 3], caller="laptop"))
    assert first["caller"] == {"id": "laptop", "heardAt": first["calledAt"]}
    local_world.clock.advance(minutes=1)
    corrected = ok(organiser.call([2, 3], caller="phone"))
    assert corrected["calledAt"] == first["calledAt"] < corrected["caller"]["heardAt"]
    assert ok(organiser.call([2], caller="phone"))["calledAt"] is None
    assert organiser.next_round()["caller"] == corrected["caller"]
    assert "caller" not in ok(local_world.get(organiser.path))


def test_a_game_has_a_last_round(local_world, monkeypatch):
    monkeypatch.setattr(calling, "LIMITS", replace(LIMITS, game_rounds=2))
    organiser = Organiser(local_world)
    organiser.next_round()
    assert refusal(organiser.send("POST", "/rounds", {"revision": 1})) == (409, "game_full")
    ok(organiser.send("POST", "/rounds", {"revision": 0}), 201)


def test_a_reply_can_leave_out_the_earlier_rounds(organiser, card):
    for _ in range(3):
        organiser.win_bingo(card)
        organiser.next_round()
    whole = organiser.game()
    recent = {"fromRound": 3, "pastRounds": whole["pastRounds"][2:], "wins": whole["wins"][4:]}
    recent |= {"claims": whole["claims"][4:], "pastPaperInPlay": [None]}
    assert ok(organiser.send("GET", "?fromRound=3")) == whole | recent
    current = {"fromRound": 4, "pastRounds": [], "pastPaperInPlay": [], "wins": [], "claims": []}
    assert ok(organiser.send("GET", "?fromRound=9")) == whole | current
    assert ok(organiser.send("GET", "?fromRound=2")) == whole
    refused = organiser.send("PUT", "/calls?fromRound=x", {"calls": [1], "revision": whole["revision"]})
    assert (refusal(refused), organiser.game()) == ((400, "invalid"), whole)


def test_a_poll_of_an_unchanged_game_has_no_body(world, organiser):
    def poll(secret):
        return Client(world.app).get(
            organiser.path, headers={"If-None-Match": seen, "Authorization": f"Bearer {secret}"}
        )

    seen = organiser.send("GET").headers["ETag"]
    assert (poll(organiser.secret).status_code, poll("wrong").status_code) == (304, 403)
    ok(organiser.call([1]))
    assert ok(poll(organiser.secret))["calls"] == [1]


def test_the_night_reads_as_many_records_however_many_rounds_were_played(local_world, monkeypatch):
    organiser = Organiser(local_world)
    [card] = organiser.cards(1)
    listing, listed, counts = local_world.table.real.list, [], []
    monkeypatch.setattr(
        local_world.table.real,
        "list",
        lambda *key, **range: listed.extend(found := listing(*key, **range)) or found,
    )
    for number in range(1, 9):
        listed.clear()
        local_world.table.calls.clear()
        recent = f"?fromRound={number}"
        ok(organiser.send("PUT", f"/calls{recent}", {"calls": squares(card), "revision": 2 * number - 2}))
        ok(organiser.check(card))
        ok(local_world.get(f"/p/{organiser.id}/{card['label']}"))
        ok(organiser.send("POST", f"/rounds{recent}", {"revision": 2 * number - 1}), 201)
        counts.append((len(listed), len(local_world.table.calls)))
    assert set(counts[1:]) == {counts[1]}


def test_a_call_that_races_a_new_round_lands_in_neither(world, organiser):
    world.table.before("commit", organiser.next_round)
    assert refusal(organiser.call([1])) == (409, "stale")
    assert (organiser.game()["pastRounds"], organiser.game()["calls"]) == ([[]], [])
