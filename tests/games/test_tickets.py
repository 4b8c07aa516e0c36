from contextlib import nullcontext
from functools import partial

import pytest

from bingo.features import erasure
from bingo.features.games import tickets
from bingo.features.kinds import KINDS
from bingo.store import backup, retry
from bingo.store.sqlite import SqliteTable
from bingo.store.table import Delete
from tests.support.games import Organiser, phrases, squares, with_wrong_code
from tests.support.guests import Guest, ask_for_ticket, live, open_to_phones
from tests.support.world import World, at_once, ok, refusal

ONCE = "a request of sixteen or more"
NO_TICKETS, NOT_FOUND = (409, "no_tickets"), (404, "not_found")


def hands(cards):
    return {frozenset(squares(card)) for card in cards}


def players(host):
    return [(win["round"], win["prize"], win["player"]) for win in host.game()["wins"]]


def test_a_game_gives_no_more_tickets_than_its_phones(world):
    host = Organiser(world)
    assert (refusal(ask_for_ticket(host)), live(host)["phonesOpen"]) == (NO_TICKETS, False)
    assert (ok(open_to_phones(host, 2))["phones"], live(host)["phonesOpen"]) == (2, True)
    assert refusal(ask_for_ticket(host, "\u200b")) == (400, "invalid")
    first = Guest(host, "  Ana ", requestId=ONCE)
    assert (first.serial, first.card["name"], first.card["fromRound"]) == (1, "Ana", 1)
    assert Guest(host, "Otra", requestId=ONCE).card == first.card
    ok(Guest(host).send("DELETE"), 204)
    assert (refusal(ask_for_ticket(host)), live(host)["phonesOpen"]) == (NO_TICKETS, False)

    ok(open_to_phones(host, 0))
    assert Guest(host, requestId=ONCE).card == first.card
    assert ok(first.send("GET"))["label"] == first.card["label"]
    ok(open_to_phones(host, 3))
    assert Guest(host).serial == 3
    assert [host.game()[key] for key in ("tickets", "printed", "batches")] == [3, 0, []]
    assert [each["serial"] for each in ok(host.send("GET", "/tickets"))["tickets"]] == [1, 3]


def test_paper_and_tickets_share_one_series_and_never_a_card(local_world):
    host = Organiser(
        local_world, situations=phrases(12)
    )  # 924 cards in all, so many serials are passed over.
    cards = host.cards(60)
    ok(open_to_phones(host, 40))
    cards += host.cards(40)
    ok(open_to_phones(host, 90))
    cards += [Guest(host).card for _ in range(90)] + host.cards(10)
    serials = {card["serial"] for card in cards}
    assert (len(serials), len(hands(cards)), max(serials) > 200) == (200, 200, True)
    assert all(ok(host.check(card))["cells"] == card["cells"] for card in cards)
    assert refusal(open_to_phones(host, 900)) == (409, "pool_exhausted")
    assert host.game()["phones"] == 90


def test_phones_count_toward_a_games_cards(local_world):
    host = Organiser(local_world, phones=2000)
    assert refusal(open_to_phones(host, 2001)) == (400, "invalid")
    for _ in range(8):
        host.batch(1000)
    assert refusal(host.ask_for(1)) == (409, "game_full")
    Guest(host)
    ok(open_to_phones(host, 0))
    host.batch(1000)
    assert refusal(host.ask_for(1000)) == (409, "game_full")
    assert refusal(open_to_phones(host, 1001)) == (409, "game_full")
    host.batch(999)


def test_a_serial_that_is_only_set_aside_is_no_card(local_world):
    host = Organiser(local_world, phones=1)
    guest = Guest(host)
    assert local_world.get(f"/p/{host.id}/{guest.card['label']}").status_code == 200
    assert refusal(host.check({"label": with_wrong_code(guest.card["label"])})) == (403, "forged_label")
    local_world.ctx.store.commit(
        *(Delete(item.key, item.version) for item in local_world.items() if item.kind == "game-ticket")
    )
    assert refusal(host.check(guest.card)) == NOT_FOUND


def test_the_list_can_change_until_a_ticket_is_out(world):
    host = Organiser(world, phones=100)
    ok(host.send("PATCH", "", {"situations": phrases(12)}))
    world.table.before("commit", partial(Guest, host))
    assert refusal(host.send("PATCH", "", {"situations": phrases(13)})) == (409, "cards_dealt")


def test_a_ticket_taken_as_the_list_changes_is_of_the_new_list(local_world):
    host = Organiser(local_world, phones=100)
    local_world.table.before("commit", lambda: ok(host.send("PATCH", "", {"situations": phrases(12)})))
    cards = [Guest(host).card for _ in range(100)]
    assert (len(hands(cards)), max(map(max, hands(cards)))) == (100, 12)


def test_each_route_takes_the_secrets_that_it_should(local_world):
    host = Organiser(local_world, phones=2)
    guest, other = Guest(host), Guest(host)
    shout, unname = {"prize": "line", "round": 1}, {"name": None}
    for secret in (None, other.secret):
        for method, tail, body in [
            ("GET", "", None),
            ("PATCH", "", unname),
            ("DELETE", "", None),
            ("POST", "/shout", shout),
        ]:
            assert refusal(local_world.call(method, guest.path + tail, body, secret=secret)) == (
                403,
                "forbidden",
            )
    assert refusal(host.send("POST", f"{guest.tail}/shout", shout)) == (403, "forbidden")
    assert refusal(local_world.get(f"{host.path}/tickets", secret=guest.secret)) == (403, "forbidden")
    assert "secret" not in ok(host.send("GET", guest.tail))
    assert not any(hidden in str(local_world.items()) for hidden in (guest.secret, ONCE))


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
    assert live(host) == {
        "round": 1,
        "revision": 1,
        "calls": squares(guest.card)[:2],
        "prizes": ["line", "bingo"],
        "awarded": ["line"],
        "winners": [{"prize": "line", "serial": 1, "player": "Ana"}],
        "phonesOpen": False,
    }
    assert [claim["unvetted"] for claim in host.game()["claims"]] == [True]
    ok(host.check(guest.card, upTo=0, vetted=True))
    assert [("unvetted" in claim, claim["player"]) for claim in host.game()["claims"]] == [(False, "Ana")]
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
    _, items = backup.read_export(backup.export_lines(world.items(), "any"), KINDS)
    backup.commit_all(moved.table, backup.changes_to_restore(moved.table, items))
    host = Organiser(moved, host.created)
    assert (Guest(host).serial, refusal(ask_for_ticket(host))) == (2, NO_TICKETS)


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


def test_limits_count_an_address_for_tickets_and_a_ticket_for_shouts(local_world, monkeypatch):
    monkeypatch.setattr(tickets.limits, "TICKETS", tickets.limits.TICKETS._replace(most=2))
    host = Organiser(local_world)
    assert {refusal(ask_for_ticket(host)) for _ in range(3)} == {NO_TICKETS}
    ok(open_to_phones(host, 9))
    guests = [Guest(host, requestId=ONCE), Guest(host, requestId=ONCE), Guest(host)]
    assert refusal(ask_for_ticket(host)) == (429, "rate_limited")
    ok(ask_for_ticket(host, address="203.0.113.2"), 201)
    assert [guests[0].shout("line").status_code for _ in range(11)] == [200] * 10 + [429]
    ok(guests[2].shout("line"))


@pytest.mark.parametrize("in_one_process", [True, False])
def test_a_crowd_gets_exactly_the_tickets_there_are_and_all_its_true_shouts_stand(
    world, monkeypatch, in_one_process
):
    """The benchmark does it with 500."""
    if not in_one_process:
        monkeypatch.setattr(tickets, "_TURN", nullcontext())
        monkeypatch.setattr(retry, "PATIENCE_SECONDS", 120)  # moto answers one call at a time.
    host = Organiser(world, phones=11)
    replies = at_once(partial(ask_for_ticket, host, requestId=f"{ONCE} {n // 2}") for n in range(24))
    assert {refusal(reply) for reply in replies if reply.status_code != 201} == {NO_TICKETS}
    cards = [reply.json for reply in replies if reply.status_code == 201]
    assert (len(cards), len(hands(cards))) == (22, 11)

    host.call(list(range(1, len(host.game()["situations"]) + 1)))
    body = {"prize": "bingo", "round": 1}
    shouts = [
        partial(world.post, f"{host.path}/tickets/{each['serial']}/shout", body, secret=each["secret"])
        for each in cards
    ]
    assert sum(len(ok(reply)["newWins"]) for reply in at_once(shouts)) == len(host.wins()) == 11
    assert [each["serial"] for each in live(host)["winners"]] == [win[1] for win in host.wins()[:10]]


def test_live_may_be_shared_for_a_second_and_costs_a_304_until_it_changes(local_world):
    host = Organiser(local_world)
    first = local_world.get(f"{host.path}/live")
    again = partial(local_world.get, f"{host.path}/live", headers={"If-None-Match": first.headers["ETag"]})
    assert (first.headers["ETag"][:3], first.content_length) == ('W/"', len(first.data))
    same = again()
    host.call([1])
    changed = again()
    host.send("DELETE")
    replies = [first, same, changed, again()]
    assert [reply.status_code for reply in replies] == [200, 304, 200, 404]
    assert {reply.headers["Cache-Control"] for reply in replies} == {"public, s-maxage=1, stale-if-error=0"}
    local_world.table.down = True
    assert again().headers["Cache-Control"] == "no-store"


def test_no_poll_reads_more_as_the_evening_goes_on(local_world, monkeypatch):
    host = Organiser(local_world, phones=5)
    guest, read = Guest(host), []
    listing = local_world.table.real.list
    monkeypatch.setattr(
        local_world.table.real, "list", lambda *key: read.extend(found := listing(*key)) or found
    )

    def polls():
        host.win_bingo(guest.card)
        read.clear()
        local_world.table.calls.clear()
        for path in (f"{host.path}/live", f"/p/{host.id}", f"{host.path}?fromRound={number}"):
            assert local_world.get(path, secret=host.secret).status_code == 200
        return len(read), len(local_world.table.calls)

    costs = set()
    for _ in range(5):
        number = host.next_round()["round"]
        costs.add(polls())
    assert len(costs) == 1
