"""Only the paper cards that were handed out can win, and a card's number is enough to check it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bingo.games.rules.ranges import in_common
from tests.support.games import Organiser, squares
from tests.support.world import ok, refusal

RANGES = st.lists(st.tuples(st.integers(1, 30), st.integers(1, 30)).map(sorted).map(tuple))


@pytest.fixture
def organiser(local_world):
    return Organiser(local_world, shape="3x9")


def note(organiser, ranges, **body):
    return organiser.send("PATCH", "", {"handedOut": ranges} | body)


def test_a_card_that_nobody_bought_wins_nothing_until_it_is_put_in_play(local_world, organiser):
    card = organiser.cards(12)[-1]
    ok(note(organiser, [[1, 10]]))
    ok(organiser.call(squares(card)))
    stored = local_world.items()
    assert refusal(organiser.check(card, player="Ana")) == (409, "not_handed_out")
    assert local_world.items() == stored
    ok(note(organiser, [[1, 10], [12, 12]]))
    assert ok(organiser.check(card))["won"]
    assert len(ok(note(organiser, []))["wins"]) == 2
    ok(organiser.check(card, player="Ana", upTo=0))
    assert ok(organiser.diploma(card, nick=None))["nick"] == "Ana"


def test_each_round_has_its_own_and_starts_with_the_last_ones(local_world, organiser):
    cards = organiser.cards(8) + organiser.cards(2)
    assert organiser.next_round()["paperInPlay"] == 10
    assert ok(note(organiser, [[5, 13], [6, 7]]))["paperInPlay"] == 5
    ok(organiser.call(squares(cards[0])))
    assert organiser.next_round()["handedOut"] == [[5, 13], [6, 7]]
    ok(note(organiser, [[1, 2]]))
    assert refusal(organiser.check(cards[0], round=2)) == (409, "not_handed_out")
    before = organiser.game()
    game = ok(note(organiser, [[1, 1]], round=2, replaces=[[5, 13]]))
    assert (before["pastPaperInPlay"], game["pastPaperInPlay"]) == ([None, 5], [None, 1])
    assert (game["handedOut"], game["pastEdits"]) == ([[1, 2]], before["pastEdits"] + 1)
    assert ok(organiser.check(cards[0], round=2))["won"]
    assert ok(local_world.get(f"{organiser.path}/live"))["paperInPlay"] == 2


def test_two_sellers_do_not_overwrite_each_other(local_world, organiser):
    helper = Organiser(local_world, {"id": organiser.id, "secret": organiser.created["helperSecret"]})
    for _ in range(2):  # A resend is no conflict.
        ok(note(helper, [[1, 5]], round=1, replaces=None))
    for seen in (None, [], [[1, 4]]):
        assert refusal(note(organiser, [[6, 9]], replaces=seen)) == (409, "stale")
    assert ok(note(organiser, [[1, 9]], replaces=[[3, 5], [1, 2]]))["handedOut"] == [[1, 9]]
    assert refusal(note(helper, [], figure=None)) == (403, "forbidden")


@pytest.mark.parametrize(
    "body",
    [
        *({"handedOut": each} for each in ([[3, 1]], [[0, 1]], [[1]], [[1, 10**30]], [[1, 1]] * 1001)),
        {"handedOut": [], "round": 2},
        {"handedOut": [], "replaces": [[2, 1]]},
    ],
)
def test_what_is_no_set_of_a_rounds_cards_is_refused(organiser, body):
    assert refusal(organiser.send("PATCH", "", body)) == (400, "invalid")


def test_a_ticket_is_always_in_play_and_its_number_checks_it(local_world):
    organiser = Organiser(local_world, shape="3x9", phones=2)
    ticket = ok(local_world.post(f"{organiser.path}/tickets", {"name": "Ana"}), 201)
    ok(note(organiser, []))
    ok(organiser.call(squares(ticket)))
    verdict = ok(organiser.send("POST", "/check", {"serial": ticket["serial"]}))
    assert (verdict["won"], verdict["codeChecked"], verdict["label"]) == (True, False, ticket["label"])
    for body in ({}, {"serial": 1, "label": ticket["label"]}, {"serial": 0}):
        assert refusal(organiser.send("POST", "/check", body)) == (400, "invalid")
    for serial in (2, 2**62):
        assert refusal(organiser.send("POST", "/check", {"serial": serial})) == (404, "not_found")


@given(RANGES, RANGES)
def test_ranges_are_counted_as_sets(one, other):
    sets = [{serial for first, last in each for serial in range(first, last + 1)} for each in (one, other)]
    assert in_common(one, other) == len(sets[0] & sets[1])


def test_the_page_of_a_card_that_is_not_in_play_says_so_and_asks_for_no_shout(local_world, organiser):
    first, second = organiser.cards(2)
    ok(note(organiser, [[1, 1]]))
    ok(organiser.call(squares(first) + squares(second)))
    pages = [local_world.get(f"/p/{organiser.id}/{card['label']}").text for card in (first, second)]
    assert [("¡Cántalo!" in page, "No está en juego" in page) for page in pages] == [
        (True, False),
        (False, True),
    ]


def test_a_card_is_added_to_a_finished_round_without_knowing_its_ranges(organiser):
    organiser.batch(12)
    assert ok(note(organiser, [[7, 7]], adds=True))["handedOut"] is None
    ok(note(organiser, [[1, 3]]))
    organiser.next_round()
    game = ok(note(organiser, [[7, 7]], round=1, adds=True))
    assert (game["pastPaperInPlay"], game["handedOut"]) == ([4], [[1, 3]])
    scattered = [[serial, serial] for serial in range(10, 2010, 2)]
    assert refusal(note(organiser, scattered, adds=True)) == (400, "invalid")


def test_a_late_note_reaches_the_later_rounds_until_one_has_its_own(organiser):
    organiser.batch(30)
    organiser.next_round()
    organiser.next_round()

    def late(ranges, **body):
        game = ok(note(organiser, ranges, round=1, late=True, **body))
        return game["pastPaperInPlay"], game["handedOut"]

    for _ in range(2):
        assert late([[1, 10]], replaces=None) == ([10, 10], [[1, 10]])
    assert late([[21, 25]], replaces=None) == ([15, 15], [[1, 10], [21, 25]])  # A second seller's.
    assert late([[1, 5]], replaces=[[1, 10], [21, 25]]) == ([5, 5], [[1, 5]])
    ok(note(organiser, [[1, 5]]))
    assert late([[30, 30]], adds=True) == ([6, 6], [[1, 5]])
    assert refusal(note(organiser, [[7, 7]], round=3, late=True, replaces=None)) == (409, "stale")
