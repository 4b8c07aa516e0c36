"""A player has one name, and the room sees it only once the organiser's side has let it through."""

import pytest

from tests.support.games import Organiser, phrases
from tests.support.guests import Guest, live, public_text
from tests.support.world import ok

EVERY_BALL = list(range(1, 21))


@pytest.fixture
def host(local_world):
    return Organiser(local_world, phones=2, situations=phrases(20))


@pytest.fixture
def guest(host):
    guest = Guest(host, "Ramona")
    wins_a_round(host, guest)
    return guest


def wins_a_round(host, guest):
    number = ok(host.call(EVERY_BALL))["round"]
    ok(guest.shout("bingo", number))


def public_names(host):
    return [win["player"] for win in ok(host.world.get(host.path))["wins"]]


def test_neither_a_check_nor_an_award_nor_a_diploma_lets_a_name_through(host, guest):
    ok(host.check(guest.card))
    ok(host.award("bingo", [1]))
    assert ok(host.diploma(guest.card, None))["nick"] is None
    assert "Ramona" not in public_text(host, guest.card)
    assert {win["player"] for win in host.game()["wins"]} == {"Ramona"}


@pytest.mark.parametrize(
    ("naming", "name"), [({"vetted": True}, "Ramona"), ({"player": "Doña R."}, "Doña R.")]
)
def test_a_name_that_is_let_through_is_the_tickets_in_every_round(host, guest, naming, name):
    host.next_round()
    wins_a_round(host, guest)
    edits = host.game()["pastEdits"]
    ok(host.check(guest.card, upTo=0, **naming))
    assert host.game()["pastEdits"] > edits
    host.next_round()
    wins_a_round(host, guest)
    assert (public_names(host), live(host)["winners"][0]["player"]) == ([name] * 3, name)
    assert (ok(guest.send("GET"))["name"], ok(host.diploma(guest.card, None))["nick"]) == (name, name)

    ok(guest.send("PATCH", body={"name": None}))
    assert [item.kind for item in host.world.items() if name in item.body] == ["card"]


def test_a_name_that_the_organiser_blanked_stays_erased(host, guest):
    ok(host.check(guest.card, upTo=0, player=""))
    host.next_round()
    wins_a_round(host, guest)
    ok(host.check(guest.card, vetted=True))
    assert ("Ramona" in str(host.world.items()), live(host)["ticketChanges"][-1]["first"]) == (False, 1)


def test_a_name_reaches_more_rounds_than_fit_in_one_commit(host, guest):
    for _ in range(100):
        host.next_round()
        host.world.clock.advance(minutes=1)
        wins_a_round(host, guest)
    ok(guest.send("PATCH", body={"name": None}))
    assert "Ramona" not in str(host.world.items())


def test_a_paper_card_has_a_name_for_each_round(host):
    [card] = host.cards(1)
    for name in ("Paco", None):
        ok(host.call(EVERY_BALL))
        ok(host.check(card, prize="bingo", player=name))
        host.next_round()
    assert public_names(host) == ["Paco", None]
