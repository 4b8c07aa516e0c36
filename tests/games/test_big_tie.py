"""Many cards win on one ball."""

import pytest
from msgspec.structs import replace

from bingo.definitions import LIMITS
from bingo.games.service import checks
from tests.support.games import Organiser, phrases
from tests.support.guests import Guest, live
from tests.support.world import ok, refusal


@pytest.fixture
def host(local_world):
    return Organiser(local_world, phones=30, situations=phrases(20))


@pytest.fixture
def guests(host):
    guests = [Guest(host) for _ in range(30)]
    ok(host.call(list(range(1, 21))))
    return guests


def test_live_lists_the_first_winners_and_whoever_won_the_lots(host, guests):
    for guest in guests:
        ok(guest.shout("bingo"))
    _, last, _, place = host.wins()[-1]
    ok(host.award("bingo", [last], among=list(range(1, 31))))
    [contest], winners = live(host)["contests"], live(host)["winners"]
    assert [each["holds"] for each in winners] == [False] * 10 + [True]
    assert (winners[-1]["serial"], winners[-1]["place"]) == (last, place)
    assert (contest["wins"], contest["holders"], contest["drawnAmong"]) == (30, 1, 30)
    assert (len(contest["among"]), last in contest["among"]) == (10, True)
    own = {"round": 1, "prize": "bingo", "place": place, "holds": True}
    assert ok(guests[last - 1].send("GET"))["wins"] == [own]
    assert "1000 cartones como mucho" in ok(host.award("bingo", list(range(1, 1002))), 400)["message"]


def test_an_idle_poll_reads_no_wins_and_misses_no_change(local_world, host, guests, monkeypatch):
    listing, read = local_world.table.real.list, []
    monkeypatch.setattr(
        local_world.table.real,
        "list",
        lambda *key, **range: read.extend(found := listing(*key, **range)) or found,
    )
    [paper] = host.cards(1)
    for change in (
        lambda: guests[0].shout("line"),
        lambda: guests[16].shout("line"),
        lambda: host.check(paper),
        lambda: host.check(paper, player="Paco"),
        lambda: host.check(guests[0].card, upTo=0, vetted=True),
        lambda: host.award("line", [1]),
        lambda: guests[0].send("PATCH", body={"name": None}),
        lambda: host.remove_win("line", 1),
        lambda: guests[16].send("DELETE"),
        lambda: host.call([]),
    ):
        before, known = live(host), {"If-None-Match": host.send("GET").headers["ETag"]}
        read.clear()
        assert (local_world.get(host.path, secret=host.secret, headers=known).status_code, live(host)) == (
            304,
            before,
        )
        assert "game-win" not in {item.kind for item in read}
        assert change().status_code < 300
        assert local_world.get(host.path, secret=host.secret, headers=known).status_code == 200
        assert live(host) != before


def test_a_game_records_only_so_many_wins_and_voiding_makes_room(host, guests, monkeypatch):
    monkeypatch.setattr(checks, "LIMITS", replace(LIMITS, game_wins=2))
    assert [guest.shout("line").status_code for guest in guests[:3]] == [200, 200, 409]
    assert (refusal(host.check(guests[2].card)), ok(guests[0].shout("line"))["won"]) == (
        (409, "game_full"),
        True,
    )
    ok(host.send("DELETE", guests[0].tail), 204)
    ok(guests[2].shout("line"))
