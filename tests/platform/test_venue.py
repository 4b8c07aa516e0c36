"""Limits on, and 300 people behind one address. The clock stands still, so it all falls in one window."""

import hashlib
from collections import Counter
from types import SimpleNamespace

import pytest

from bingo.rules import passwords
from tests.support.games import Organiser, phrases
from tests.support.groups import create, founded, join, new_card, standings
from tests.support.mail import Outbox, link_email, recover
from tests.support.world import filled, ok, refusal

GUESTS = 300
LIMITED = (429, "rate_limited")


@pytest.fixture
def venue(local_world):
    """At the start of an hour."""
    local_world.clock.time = local_world.clock.time.replace(minute=0, second=0)
    local_world.restart(mailer=Outbox())
    return local_world


def test_nobody_is_limited_in_a_whole_evening(venue):
    for _ in range(100):  # The organiser's list is read as it is typed.
        ok(venue.post("/api/lists", {"situations": phrases(40)}))
    host = Organiser(venue, situations=phrases(40))
    paper = [card for _ in range(10) for card in host.cards(GUESTS // 10)]
    hall, _ = founded(venue, name="Toda la sala", password="enchufe")

    venue.clock.advance(minutes=1)  # The doors open, and everyone scans at once.
    guests = [venue.issue() for _ in range(GUESTS)]
    for number, card in enumerate(guests):
        if number % 3 == 0:
            assert refusal(join(venue, hall, card, password="Enchufe")) == (403, "wrong_password")
        ok(join(venue, hall, card, f"Socia {number}", password="enchufe"))
        ok(venue.mark(card, {filled(card)[0]: 1}))
        ok(link_email(venue, card, f"socia{number}@example.con"), 204)
        ok(link_email(venue, card, f"socia{number}@example.com"), 204)
    for number in range(0, GUESTS, 4):
        ok(recover(venue, f"socia{number}@example.com"), 202)

    venue.clock.advance(minutes=1)  # Each table wants a group too, and most try the same name first.
    for table in range(GUESTS // 4):
        card = venue.issue()
        assert refusal(create(venue, card, "Toda la sala")) == (409, "name_taken")
        ok(create(venue, card, f"Mesa {table}"), 201)
    for card in guests[:100]:
        ok(venue.complete(card))
        new_card(venue, hall, card)
    host.win_bingo(paper[0])
    ok(host.diploma(paper[0]))

    assert len(ok(standings(venue, hall))["members"]) == GUESTS + 1
    assert len(venue.ctx.mailer) == GUESTS // 4


def test_a_clumsy_guest_locks_out_only_their_own_card(venue):
    hall, _ = founded(venue, password="enchufe")
    clumsy = venue.issue()
    tries = Counter(refusal(join(venue, hall, clumsy, password=f"intento {n}")) for n in range(400))
    assert tries == {(403, "wrong_password"): 30, LIMITED: 370}
    ok(join(venue, hall, venue.issue(), password="enchufe"))
    venue.clock.advance(minutes=10)
    ok(join(venue, hall, clumsy, password="enchufe"))


def test_an_endless_password_is_refused_unread(venue, monkeypatch):
    hall, _ = founded(venue, password="enchufe")
    monkeypatch.setattr(hashlib, "scrypt", None)
    monkeypatch.setattr(passwords, "unicodedata", SimpleNamespace(normalize=None))
    endless = "a" + "\u0301" * 20_000
    assert refusal(create(venue, venue.issue(), "Otra", password=endless)) == (400, "invalid")
    assert refusal(join(venue, hall, venue.issue(), password=endless)) == (403, "wrong_password")


def test_a_guesser_with_many_cards_stops_at_300(venue):
    hall, _ = founded(venue, password="enchufe")
    cards = [venue.issue() for _ in range(11)]
    tries = Counter(refusal(join(venue, hall, card, password="otra")) for card in cards for _ in range(30))
    assert tries == {(403, "wrong_password"): 300, LIMITED: 30}


@pytest.mark.parametrize(
    ("most", "ask"),
    [
        (100, lambda venue, card, n: create(venue, venue.issue(), f"Mesa {n}")),
        (100, lambda venue, card, n: recover(venue, f"socia{n}@example.com")),
        (1000, lambda venue, card, n: link_email(venue, card)),
        (600, lambda venue, card, n: venue.post("/api/lists", {"situations": phrases(12)})),
    ],
    ids=["groups", "recoveries", "email links", "lists"],
)
def test_each_allowance_ends_where_it_is_said_to(venue, most, ask):
    card = venue.issue()
    assert all(ask(venue, card, number).status_code < 300 for number in range(most))
    assert refusal(ask(venue, card, most)) == LIMITED
