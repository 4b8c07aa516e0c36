"""Checks of one prize, winners' names, awards and removed wins. The podiums are in tests/cases."""

import pytest

from tests.support.games import Organiser, squares
from tests.support.world import at_once, ok, refusal


@pytest.fixture
def organiser(world):
    return Organiser(world)


@pytest.fixture
def winners(organiser):
    """Two cards whose bingos are complete and not yet checked."""
    cards = organiser.cards(2)
    ok(organiser.call(list(dict.fromkeys(squares(cards[0]) + squares(cards[1])))))
    return cards


def players(organiser):
    return [win["player"] for win in ok(organiser.world.get(organiser.path))["wins"]]


def test_a_check_names_a_prize_of_its_round_and_a_player_who_fits(organiser, winners):
    for body in ({"prize": "twoLines"}, {"prize": "jamón"}, {"player": "x" * 33}):
        assert refusal(organiser.check(winners[0], **body)) == (400, "invalid")
    assert organiser.wins() == []


def test_a_name_covers_the_cards_wins_in_that_round(world, organiser, winners):
    card = winners[0]
    ok(organiser.check(card, prize="line", player=" Begoña ", requestId="one"))
    ok(organiser.check(card, prize="bingo"))
    assert players(organiser) == ["Begoña", "Begoña"]
    ok(organiser.check(card, prize="line", player="Bego", requestId="one"))
    organiser.next_round()
    organiser.win_bingo(card)
    assert players(organiser) == ["Bego", "Bego", None, None]
    ok(organiser.check(card, round=1, player=""))
    assert not any("Bego" in item.body for item in world.items())


def test_an_award_needs_the_win_and_stops_no_check(organiser, winners):
    first, second = winners
    ok(organiser.check(second, prize="line"))
    for prize, serials in (("line", [1, 2]), ("bingo", [2]), ("twoLines", [2])):
        assert refusal(organiser.award(prize, serials)) == (409, "not_won")
    assert ok(organiser.award("line", [2]))["awards"] == [{"round": 1, "prize": "line", "serials": [2]}]
    later = ok(organiser.check(first, prize="line"))
    assert (later["won"], later["newWins"], later["awarded"]) == (True, ["line"], ["line"])
    assert ok(organiser.check(second))["awarded"] == []
    assert refusal(organiser.award("jamon", [2])) == (404, "not_found")
    organiser.next_round()
    assert refusal(organiser.award("line", [1])) == (409, "not_won")
    assert ok(organiser.award("line", [], round=1))["awards"] == []


def test_a_draw_records_who_was_in_it(organiser, winners):
    ok(organiser.check(winners[0]))
    assert refusal(organiser.award("bingo", [1], among=[1, 2])) == (409, "not_won")
    ok(organiser.check(winners[1]))
    assert refusal(organiser.award("bingo", [1], among=[2])) == (400, "invalid")
    assert ok(organiser.award("bingo", [2], among=[2, 1]))["awards"][0]["among"] == [1, 2]


def test_a_handed_prize_keeps_the_name_that_it_had(world, organiser, winners):
    def names():
        return {award["prize"]: award.get("name") for award in organiser.game()["awards"]}

    for card in winners:
        ok(organiser.check(card))
    ok(organiser.send("PATCH", "", {"prizeNames": {"bingo": "Un jamón"}}))
    ok(organiser.award("line", [1]))
    ok(organiser.award("bingo", [1]))
    ok(organiser.send("PATCH", "", {"prizeNames": {"line": "Un vino", "bingo": "Un queso"}}))
    ok(organiser.award("bingo", [1, 2]))
    ok(organiser.remove_win("bingo", 1), 204)
    assert names() == {"line": None, "bingo": "Un jamón"}
    live = ok(world.get(f"{organiser.path}/live"))
    assert live["prizeNames"] == {"bingo": "Un jamón"}
    assert {(each["prize"], each["serial"]) for each in live["winners"] if each["holds"]} == {
        ("line", 1),
        ("bingo", 2),
    }
    page = world.get(f"/p/{organiser.id}").text.partition('<script type="application/json"')[0]
    assert [name in page for name in ("Un jamón", "Un vino", "Un queso")] == [True, False, False]

    for prize in ("line", "bingo"):
        ok(organiser.award(prize, []))
    assert refusal(organiser.award("line", [1], name="x" * 61)) == (400, "invalid")
    ok(organiser.award("line", [1], name=" Lo que se vio "))
    ok(organiser.award("bingo", [2]))
    assert names() == {"line": "Lo que se vio", "bingo": "Un queso"}


def test_a_pause_reaches_the_organisers_devices_and_changes_nothing_else(world, organiser, winners):
    before, public = organiser.game(), world.get(organiser.path).text
    assert refusal(world.call("POST", f"{organiser.path}/pauses")) == (403, "forbidden")
    assert not ok(organiser.check(winners[0], upTo=1))["won"]
    assert organiser.game() == before
    ok(organiser.send("POST", "/pauses"), 204)
    assert organiser.game() == before | {"pauses": 1}
    assert world.get(organiser.path).text == public


def test_of_two_who_hand_over_the_prize_that_they_saw_open_one_is_told(organiser, winners):
    for card in winners:
        ok(organiser.check(card))
    replies = at_once([lambda each=each: organiser.award("bingo", [each], replaces=[]) for each in (1, 2)])
    statuses = [reply.status_code for reply in replies]
    assert sorted(statuses) == [200, 409]
    assert organiser.awards() == {"bingo": [statuses.index(200) + 1]}
    ok(organiser.award("bingo", organiser.awards()["bingo"], replaces=[]))


@pytest.mark.parametrize("spoil", [lambda host: host.call([]), lambda host: host.remove_win("bingo", 1)])
def test_an_award_that_races_the_end_of_its_win_is_refused(world, organiser, winners, spoil):
    ok(organiser.check(winners[0]))
    world.table.before("commit", lambda: spoil(organiser))
    assert refusal(organiser.award("bingo", [1])) == (409, "not_won")
    assert organiser.awards() == {}


def test_a_check_that_lands_during_an_undo_stands_if_its_card_does(world, organiser):
    [card] = organiser.cards(1)
    wrong = min(set(range(1, 8)) - set(squares(card)))
    ok(organiser.call([wrong, *squares(card)]))
    world.table.before("commit", lambda: ok(organiser.check(card)))
    ok(organiser.call(squares(card)[:5]))
    ok(organiser.call(squares(card)))
    assert organiser.wins() == [("line", 1, 2, 1)]


def test_a_removed_win_comes_back_with_a_new_check_but_not_with_a_resent_one(organiser, winners):
    card = winners[0]
    for request in ("first", "second"):
        assert ok(organiser.check(card, prize="line", requestId=request))["newWins"] == ["line"]
        ok(organiser.remove_win("line", 1), 204)
        ok(organiser.remove_win("line", 1), 204)
        assert ok(organiser.check(card, prize="line", requestId="first"))["newWins"] == []
        assert organiser.wins() == []
    ok(organiser.remove_win("line", 1, round=7), 204)
    assert ok(organiser.check(card))["newWins"] == ["line", "bingo"]


def test_a_bingo_with_a_diploma_cannot_be_removed(organiser, winners):
    for card in winners:
        ok(organiser.check(card))
    event = ok(organiser.diploma(winners[1]))["event"]
    assert (event["serial"], event["place"]) == (2, 2)
    assert refusal(organiser.remove_win("bingo", 2)) == (409, "diploma_issued")
    ok(organiser.remove_win("line", 2), 204)
    ok(organiser.remove_win("bingo", 1), 204)


@pytest.mark.parametrize("shape", ["4x4", "5x5"])
def test_a_diploma_has_its_games_shape(world, shape):
    organiser = Organiser(world, shape=shape)
    [card] = organiser.cards(1)
    organiser.win_bingo(card)
    diploma = ok(organiser.diploma(card))
    assert (diploma["shape"], diploma["marks"]) == (shape, [int(bool(cell)) for cell in card["cells"]])
