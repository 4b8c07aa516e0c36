"""Limits on, and 1,000 people behind one address. The clock stands still, so it all falls in one window."""

import hashlib
from collections import Counter
from types import SimpleNamespace

import pytest

from bingo.groups.rules import passwords
from tests.support.games import Organiser, phrases
from tests.support.groups import create, founded, join, new_card, standings
from tests.support.guests import Guest
from tests.support.mail import Outbox, link_email, recover
from tests.support.world import filled, ok, refusal

GUESTS, HALLS = 1000, 20
LIMITED = (429, "rate_limited")


@pytest.fixture
def venue(local_world):
    """At the start of an hour."""
    local_world.clock.time = local_world.clock.time.replace(minute=0, second=0)
    local_world.restart(mailer=Outbox())
    return local_world


def test_nobody_is_limited_in_an_evening_of_solo_cards(venue):
    halls = [founded(venue, name=f"Sala {number}", password="enchufe")[0] for number in range(HALLS)]
    guests = [venue.issue() for _ in range(GUESTS)]  # The doors open, and everyone scans at once.
    for number, card in enumerate(guests):
        hall = halls[number % HALLS]
        if number % 3 == 0:
            assert refusal(join(venue, hall, card, password="Enchufe")) == (403, "wrong_password")
        ok(join(venue, hall, card, f"Socia {number}", password="enchufe"))
        ok(venue.mark(card, {filled(card)[0]: 1}))
        ok(standings(venue, hall))
        ok(link_email(venue, card, f"socia{number}@example.con"), 204)
        ok(link_email(venue, card, f"socia{number}@example.com"), 204)
    for number in range(25):
        ok(recover(venue, f"socia{number}@example.com"), 202)
    assert len(venue.ctx.mailer) == 25

    for table in range(GUESTS // 4):  # Each table wants a group too, and most try a name that is taken.
        card = venue.issue()
        assert refusal(create(venue, card, "Sala 0")) == (409, "name_taken")
        ok(create(venue, card, f"Mesa {table}"), 201)
    for number, card in enumerate(guests):
        ok(venue.complete(card))
        for kind in ("diploma", "story", "preview"):  # Samples count as any picture does, and are drawn once.
            assert venue.get(f"/v/muestra/{kind}.png").status_code == 200
        new_card(venue, halls[number % HALLS], card)


def test_nobody_is_limited_in_an_evening_of_called_bingo(venue):
    for _ in range(100):  # The organiser's list is read as it is typed.
        ok(venue.post("/api/lists", {"situations": phrases(40)}))
    host = Organiser(venue, situations=phrases(40), phones=GUESTS)
    paper = [card for _ in range(10) for card in host.cards(GUESTS // 10)]
    guests = [Guest(host) for _ in range(GUESTS)]
    for guest in guests:
        ok(venue.get(host.path))
        ok(guest.send("GET"))
    for count in range(1, 41):
        ok(host.call(list(range(1, count + 1))))
    for guest, card in zip(guests, paper, strict=True):  # With every ball out, the whole room has won.
        assert ok(guest.shout("bingo"))["won"]
        assert ok(host.check(card, prize="bingo"))["won"]
    ok(host.award("bingo", [paper[0]["serial"]]))
    ok(host.diploma(paper[0]))
    host.next_round()
    for _ in guests:
        ok(venue.get(f"{host.path}?fromRound=2"))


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
