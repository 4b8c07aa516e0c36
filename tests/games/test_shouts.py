"""A guest's shouts, name and void ticket."""

from functools import partial

import pytest

from bingo.admin import erasure
from bingo.admin.kinds import KINDS
from bingo.store import export
from bingo.store.sqlite import SqliteTable
from bingo.store.table import Put
from tests.support.games import Organiser, squares
from tests.support.guests import NO_TICKETS, NOT_FOUND, Guest, ask_for_ticket, live
from tests.support.world import World, ok, refusal

ONCE = "a request of sixteen or more"


def players(host):
    return [(win["round"], win["prize"], win["player"]) for win in host.game()["wins"]]


def test_a_true_shout_is_a_named_win_and_a_false_one_leaves_nothing(world):
    host = Organiser(world, phones=1)
    guest = Guest(host, "Ana")
    host.call(squares(guest.card)[:2])
    before = world.items()
    false = ok(guest.shout("bingo"))
    assert (false["won"], false["missing"], world.items()) == (False, sorted(squares(guest.card)[2:]), before)
    assert not any(
        "Ana" in world.get(path).text for path in (host.path, f"{host.path}/live", f"/p/{host.id}")
    )
    assert refusal(guest.shout("twoLines")) == (400, "invalid")

    assert [ok(guest.shout("line"))["newWins"] for _ in range(2)] == [["line"], []]
    ok(host.award("line", [1]))
    winner = {
        "prize": "line",
        "serial": 1,
        "call": 2,
        "place": 1,
        "holds": True,
        "cells": guest.card["cells"],
    }
    expected = {
        "round": 1,
        "revision": 1,
        "calls": squares(guest.card)[:2],
        "prizes": ["line", "bingo"],
        "awarded": ["line"],
        "winners": [winner | {"player": None}],
        "prizeNames": {},
        "phonesOpen": False,
    }
    assert live(host).items() >= expected.items()
    assert [claim["unvetted"] for claim in host.game()["claims"]] == [True]
    ok(host.check(guest.card, upTo=0, vetted=True))
    assert [("unvetted" in claim, claim["player"]) for claim in host.game()["claims"]] == [(False, "Ana")]
    assert live(host)["winners"] == [winner | {"player": "Ana"}]
    host.next_round()
    assert (refusal(guest.shout("line")), live(host)["winners"]) == ((409, "stale"), [])


def test_a_latecomer_plays_from_the_next_round(local_world):
    host = Organiser(local_world, phones=1)
    host.call([1])
    guest = Guest(host, "Ana")
    host.call(list(dict.fromkeys([1, *squares(guest.card)])))
    assert guest.card["fromRound"] == 2
    assert {refusal(guest.shout("bingo")), refusal(host.check(guest.card))} == {(409, "not_in_round")}
    host.next_round()
    host.win_bingo(guest.card)
    assert players(host) == [(2, "line", "Ana"), (2, "bingo", "Ana")]


def test_what_the_organiser_undid_a_shout_does_not_bring_back(local_world):
    host = Organiser(local_world, phones=1)
    guest = Guest(host, "Grosería")
    host.call(squares(guest.card))
    ok(host.check(guest.card, prize="line", player=""))
    ok(guest.shout("bingo"))
    assert players(host) == [(1, "line", None), (1, "bingo", None)]
    ok(host.remove_win("bingo", 1), 204)
    assert (ok(guest.shout("bingo"))["removed"], len(host.wins())) == (True, 1)
    ok(host.check(guest.card))
    assert ("removed" in ok(guest.shout("bingo")), len(host.wins())) == (False, 2)


def winner_of_two_rounds(world):
    host = Organiser(world, phones=2)
    guest = Guest(host, "Ramona", requestId=ONCE)
    host.win_bingo(guest.card)
    host.next_round()
    host.call(squares(guest.card))
    ok(guest.shout("bingo", round=2))
    ok(host.award("bingo", [1]))
    return host, guest


@pytest.mark.parametrize("by_organiser", [False, True])
def test_a_name_is_erased_from_every_round_and_the_ticket_plays_on(world, by_organiser):
    host, guest = winner_of_two_rounds(world)
    edits = host.game()["pastEdits"]
    send = partial(host.send, tail=guest.tail) if by_organiser else guest.send
    assert ok(send("PATCH", body={"name": None}))["name"] is None
    ok(guest.shout("line", round=2))
    assert ("Ramona" in str(world.items()), len(host.wins()), host.game()["pastEdits"] > edits) == (
        False,
        4,
        True,
    )


def test_a_void_ticket_leaves_only_its_diploma_and_its_serial_taken(world, tmp_path):
    host, guest = winner_of_two_rounds(world)
    assert ok(guest.send("GET"))["diploma"] is None
    diploma = ok(host.diploma(guest.card, "Doña R."))
    assert ok(guest.send("GET"))["diploma"] == {"id": diploma["id"], "secret": diploma["secret"]}

    for _ in range(2):
        ok(host.send("DELETE", guest.tail), 204)
    gone = [
        guest.send("GET"),
        guest.shout("line", 2),
        host.check(guest.card),
        ask_for_ticket(host, requestId=ONCE),
    ]
    assert set(map(refusal, gone)) == {NOT_FOUND}
    assert (host.wins(), host.awards(), "Ramona" in str(world.items())) == ([], {}, False)
    assert ok(world.get(f"/api/cards/{diploma['id']}"))["nick"] == "Doña R."

    moved = World(SqliteTable(tmp_path / "moved.sqlite3"))
    _, items = export.read_export(export.export_lines(world.items(), "any"), KINDS)
    export.commit_all(moved.table, (Put(item, None) for _, item in items))
    host = Organiser(moved, host.created)
    assert (Guest(host).serial, Guest(host).serial, refusal(ask_for_ticket(host))) == (2, 3, NO_TICKETS)


def test_erasing_a_game_takes_its_tickets(world):
    host, _ = winner_of_two_rounds(world)
    erasure.erase_game(world.ctx, host.id)
    assert world.items() == []


def test_a_guest_writes_nothing_into_a_game_that_is_deleted_meanwhile(world):
    host = Organiser(world, phones=1)
    world.table.before("commit", lambda: host.send("DELETE"))
    assert (refusal(ask_for_ticket(host, requestId=ONCE)), world.items()) == (NOT_FOUND, [])

    host = Organiser(world, phones=1)
    guest = Guest(host)
    host.call(squares(guest.card))
    world.table.before("commit", lambda: host.send("DELETE"))
    assert (refusal(guest.shout("bingo")), world.items()) == (NOT_FOUND, [])

    host = Organiser(world, phones=1)
    guest = Guest(host)
    host.call(squares(guest.card))
    world.table.before(
        "commit", partial(guest.shout, "bingo"), skip=1
    )  # The game has gone, and not its ticket.
    ok(host.send("DELETE"), 204)
    assert world.items() == []


def test_a_shout_on_its_way_yields_to_what_overtakes_it(world):
    host = Organiser(world, phones=4)
    guests = [Guest(host, name) for name in ("Ana", "Bea", "Cris", "Dora")]
    everything = list(range(1, len(host.game()["situations"]) + 1))

    def overtaken(guest, by):
        host.call(everything)
        world.table.before("commit", by)
        return guest.shout("bingo")

    ok(overtaken(guests[0], lambda: (host.call([]), host.call(everything))))
    assert refusal(overtaken(guests[1], lambda: guests[1].send("DELETE"))) == NOT_FOUND
    ok(overtaken(guests[2], lambda: guests[2].send("PATCH", body={"name": None})))
    assert players(host) == [(1, "bingo", None)]
    edits = host.game()["pastEdits"]
    ok(overtaken(guests[3], host.next_round))
    assert (len(host.wins()), host.game()["pastEdits"]) == (2, edits + 1)
