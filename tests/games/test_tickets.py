"""Giving out cards to phones."""

from functools import partial

from bingo.games.service import tickets
from bingo.store import retry
from bingo.store.table import Delete
from tests.support.games import Organiser, phrases, squares, with_wrong_code
from tests.support.guests import NO_TICKETS, NOT_FOUND, Guest, ask_for_ticket, live, open_to_phones
from tests.support.world import at_once, ok, refusal

ONCE = "a request of sixteen or more"


def hands(cards):
    return {frozenset(squares(card)) for card in cards}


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


def test_paper_and_phones_each_have_ten_thousand_cards(local_world):
    host = Organiser(local_world, phones=10_000)
    assert refusal(open_to_phones(host, 10_001)) == (400, "invalid")
    for _ in range(10):
        host.batch(1000)
    assert refusal(host.ask_for(1)) == (409, "game_full")
    assert (Guest(host).serial, host.game()["placesLeft"]) == (1, 9_999)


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


def test_a_crowd_gets_exactly_the_tickets_there_are_and_all_its_true_shouts_stand(world, monkeypatch):
    """The benchmark does it with 5,000."""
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
