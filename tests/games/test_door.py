"""The door under strain: gaps, imports, abuse, and the organiser's list of who came."""

from functools import partial
from random import Random

import pytest
from msgspec.structs import replace

from bingo import limits
from bingo.definitions import LIMITS
from bingo.games.service import batches, door
from bingo.store import export
from bingo.store.sqlite import SqliteTable
from bingo.store.table import Put
from tests.support.games import Organiser, phrases, squares
from tests.support.guests import NO_TICKETS, Guest, ask_for_ticket, live, open_to_phones
from tests.support.tables import outage
from tests.support.world import World, ok, refusal

ONCE = "a request of sixteen or more"


def void(host, serials):
    return host.send("POST", "/tickets/void", {"serials": list(serials)})


def listed(host, query=""):
    return [each["serial"] for each in ok(host.send("GET", f"/tickets{query}"))["tickets"]]


def fail_once(host):
    """A request that has drawn its number, and stores no ticket."""
    host.world.table.before("commit", outage)
    assert ask_for_ticket(host).status_code == 503


@pytest.mark.parametrize("failing", [0, 0.03, 0.3])
def test_the_count_and_the_newcomers_are_exact_and_no_failure_costs_a_place(local_world, failing):
    host, chance, taken = Organiser(local_world, phones=240), Random(1), []
    for count in range(1, 241):
        local_world.clock.advance(seconds=1)
        if chance.random() < failing:
            fail_once(host)
        taken.append(Guest(host).card)
        if count % 30 == 0:
            assert (host.game()["tickets"], live(host)["phonesOpen"]) == (count, count < 240)
            for recent in (taken[-1:], taken[-70:]):
                since = f"?since={recent[0]['takenAt']}"
                assert listed(host, since) == sorted(card["serial"] for card in recent)
    assert (listed(host), refusal(ask_for_ticket(host))) == (list(range(1, 241)), NO_TICKETS)


def test_polls_read_only_the_latest_tickets(world, monkeypatch):
    monkeypatch.setattr(door, "CHECKPOINT_EVERY", 10)
    host, read = Organiser(world, phones=100), []
    for _ in range(70):
        world.clock.advance(seconds=1)
        last = Guest(host).card
    listing = world.table.real.list
    monkeypatch.setattr(
        world.table.real, "list", lambda *key, **range: read.extend(found := listing(*key, **range)) or found
    )
    assert (live(host)["guests"], listed(host, f"?since={last['takenAt']}"), len(read)) == (70, [70], 2 * 30)
    assert refusal(host.send("GET", "/tickets?since=ayer")) == (400, "invalid")


def test_refusals_and_copies_of_a_request_cost_no_place_and_none_of_the_limit(local_world):
    host = Organiser(local_world, phones=2)
    local_world.use_up(limits.TICKETS, f"{host.id}:203.0.113.1", leaving=3)
    local_world.table.before("commit", partial(Guest, host, requestId=ONCE))
    first = Guest(host, requestId=ONCE)
    fail_once(host)
    assert {first.serial, Guest(host).serial} == {1, 2}
    assert {refusal(ask_for_ticket(host)) for _ in range(5)} == {NO_TICKETS}
    ok(open_to_phones(host, 9))
    assert (Guest(host).serial, refusal(ask_for_ticket(host))) == (3, (429, "rate_limited"))
    Guest(Organiser(local_world, phones=1))


def test_after_an_import_the_counter_catches_up_at_once(local_world, tmp_path):
    host = Organiser(local_world, phones=200)
    for _ in range(120):
        Guest(host)
    moved = World(SqliteTable(tmp_path / "moved.sqlite3"))
    export.commit_all(moved.table, (Put(item, None) for item in local_world.items()))
    host = Organiser(moved, host.created)
    assert (host.game()["tickets"], Guest(host).serial) == (120, 121)
    moved.table.calls.clear()
    assert (Guest(host, requestId=ONCE).serial, len(moved.table.calls)) == (122, 7)


def test_the_organiser_recovers_from_a_visitor_who_takes_every_ticket(local_world):
    """The list is short, so the new cards may be the void ones again. No two in play are alike."""
    host = Organiser(local_world, phones=150, situations=phrases(12))
    honest = Guest(host)
    for _ in range(7):
        hoard = [Guest(host) for _ in range(149)]
        ok(hoard[0].send("DELETE"), 204)
        assert refusal(ask_for_ticket(host)) == NO_TICKETS
        assert [each["serial"] for each in ok(host.send("GET", "/tickets"))["left"]] == [hoard[0].serial]
        assert len({frozenset(squares(each.card)) for each in (honest, *hoard)}) == 150
        ok(void(host, [guest.serial for guest in hoard]), 204)
    game = host.game()
    assert (game["tickets"], game["guests"], game["placesLeft"], listed(host)) == (1 + 7 * 149, 1, 149, [1])


def test_voiding_many_takes_all_their_wins_and_tells_their_phones(local_world):
    host = Organiser(local_world, phones=70, situations=phrases(20))
    guests = [Guest(host) for _ in range(70)]
    [paper] = host.cards(1)
    host.call(list(range(1, 21)))
    for card in (paper, *(guest.card for guest in guests)):
        ok(host.check(card))
    ok(host.award("bingo", [1, 2, paper["serial"]]))
    for _ in range(2):
        ok(void(host, [1, *range(3, 71), paper["serial"], 5000]), 204)
    assert ({win[1] for win in host.wins()}, host.awards()) == ({2, 71}, {"bingo": [2, 71]})
    assert live(host)["ticketChanges"] == [
        {"edit": 1, "first": 1, "last": 1},
        {"edit": 2, "first": 3, "last": 70},
    ]
    assert host.game()["placesLeft"] == 69
    assert "1000" in ok(void(host, range(1, 1002)), 400)["message"]


def test_a_game_sets_only_so_many_serials_aside(local_world, monkeypatch):
    for module in (batches, door):
        monkeypatch.setattr(module, "LIMITS", replace(LIMITS, game_tickets=5))
    host = Organiser(local_world, phones=3)
    ok(void(host, [Guest(host).serial for _ in range(3)]), 204)
    assert [Guest(host).serial for _ in range(2)] == [4, 5]
    assert {refusal(ask_for_ticket(host)), refusal(open_to_phones(host, 4))} == {(409, "game_full")}
    ok(host.send("PATCH", "", {"title": "Otra"}))


def test_late_entry_lets_a_new_ticket_play_the_round_under_way(local_world):
    host = Organiser(local_world, phones=2, situations=phrases(20))
    host.call(list(range(1, 21)))
    waiting = Guest(host)
    game = ok(host.send("PATCH", "", {"lateEntry": True, "delay": 60}))
    assert (game["lateEntry"], live(host)["delay"], len(live(host)["calls"])) == (True, 60, 20)
    assert (ok(Guest(host).shout("bingo"))["won"], refusal(waiting.shout("bingo"))) == (
        True,
        (409, "not_in_round"),
    )
    assert {refusal(host.send("PATCH", "", {"delay": each})) for each in (-1, 61, 1.5)} == {(400, "invalid")}


def test_undoing_the_first_ball_lets_in_those_who_came_after_it(local_world):
    host = Organiser(local_world, phones=2)
    host.call([1, 2])
    early = Guest(host)
    host.call([1])
    assert ok(early.send("GET"))["fromRound"] == 2
    host.call([])
    host.call(squares(early.card))
    assert (ok(early.send("GET"))["fromRound"], ok(early.shout("bingo"))["won"]) == (1, True)
    assert refusal(Guest(host).shout("bingo")) == (409, "not_in_round")
