"""Each store call of a request fails in turn, before and after it takes effect. A retry must end right."""

from collections import Counter
from itertools import count

import pytest

from tests.support.games import Organiser, squares
from tests.support.groups import (
    annul,
    close,
    create,
    founded,
    group_of,
    join,
    joined,
    leave,
    sing,
    standings,
    start_race,
    take_seat,
)
from tests.support.guests import Guest, ask_for_ticket
from tests.support.mail import link_email
from tests.support.tables import outage
from tests.support.wholeness import assert_whole
from tests.support.world import ok, refusal

# Each scene sets the stage, yields the request, and is sent the reply to its retry.


def issuing(world):
    card = ok((yield lambda: world.post("/api/cards", {})), 201)
    ok(world.complete(card))


def completing(world):
    group, card = founded(world, name=world.issue()["id"])
    link_email(world, card)
    assert ok((yield lambda: world.complete(card, nick="Ana")))["groupWinner"] is True
    assert ok(standings(world, group))["winnerCardId"] == card["id"]


def founding(world):
    card = world.issue()
    group = ok((yield lambda: create(world, card, name=card["id"])), 201)
    assert group_of(world, card)["id"] == group["id"]


def joining(world):
    (group, _), card = founded(world, name=world.issue()["id"]), world.issue()
    assert ok((yield lambda: join(world, group, card)))["memberCount"] == 2
    assert group_of(world, card)["id"] == group["id"]


def taking_a_seat(world):
    (group, old), card = founded(world, name=world.issue()["id"]), world.issue()
    assert ok((yield lambda: take_seat(world, group, card, old)))["memberCount"] == 1
    assert ok(standings(world, group))["ownerCardId"] == card["id"]


def leaving_last(world):
    group, card = founded(world, name=world.issue()["id"])
    ok((yield lambda: leave(world, group, card)), 204)
    assert group["id"] not in str(world.items())


def closing(world):
    group, owner = founded(world, name=world.issue()["id"])
    joined(world, group)
    ok((yield lambda: close(world, group, owner)), 204)
    assert group["id"] not in str(world.items())


def starting_a_race(world):
    group, owner = founded(world, name=world.issue()["id"])
    assert ok((yield lambda: start_race(world, group, owner)), 201)["race"] == 2


def annulling(world):
    group, owner = founded(world, name=world.issue()["id"])
    cheat, second = joined(world, group), joined(world, group)
    won_at, _ = sing(world, cheat), sing(world, second)
    assert ok((yield lambda: annul(world, group, owner, won_at)))["winnerCardId"] == second["id"]


def removing_a_winner(world):
    group, owner = founded(world, name=world.issue()["id"])
    sing(world, card := joined(world, group))
    ok((yield lambda: leave(world, group, card, by=owner)), 204)
    assert group_of(world, card) is None


def switching(world):
    (old, card), (group, _) = (founded(world, name=world.issue()["id"]) for _ in range(2))
    assert ok((yield lambda: join(world, group, card, leaves=old["id"])))["memberCount"] == 2
    assert refusal(standings(world, old)) == (404, "not_found")


def printing(world):
    host = Organiser(world)
    host.cards(2)
    batch = ok((yield lambda: host.ask_for(3, requestId="once")), 201)
    assert ([card["serial"] for card in batch["cards"]], host.game()["printed"]) == ([3, 4, 5], 5)
    ok(host.check(batch["cards"][-1]))


def checking(world):
    host = Organiser(world)
    [card] = host.cards(1)
    host.call(squares(card))
    assert ok((yield lambda: host.check(card)))["won"] is True
    assert host.wins() == [("line", 1, 2, 1), ("bingo", 1, 6, 1)]


def awarding(world):
    host = Organiser(world)
    [card] = host.cards(1)
    host.win_bingo(card)
    before = Counter(item.kind for item in world.items())
    ok((yield lambda: host.diploma(card)))
    assert Counter(item.kind for item in world.items()) - before == {"card": 1}


def handing_over(world):
    host = Organiser(world)
    host.win_bingo(host.cards(1)[0])
    ok((yield lambda: host.award("bingo", [1], replaces=[])))
    assert host.awards() == {"bingo": [1]}


def removing_a_win(world):
    host = Organiser(world)
    host.win_bingo(host.cards(1)[0])
    host.award("bingo", [1])
    ok((yield lambda: host.remove_win("bingo", 1)), 204)
    assert (host.wins(), host.awards()) == ([("line", 1, 2, 1)], {})


def taking_back(world):
    host = Organiser(world)
    [card] = host.cards(1)
    host.win_bingo(card)
    host.call(squares(card)[:5])
    ok((yield lambda: host.send("PUT", "/calls", {"calls": squares(card)[1:5], "revision": 2})))
    assert host.wins() == [("line", 1, 3, 1)]


def taking_a_ticket(world):
    host = Organiser(world, phones=2)
    ticket = ok((yield lambda: ask_for_ticket(host, requestId="sixteen or longer")), 201)
    assert (ticket["serial"], Guest(host).serial) == (1, 2)


def shouting(world):
    host = Organiser(world, phones=1)
    guest = Guest(host, "Ana")
    host.call(squares(guest.card))
    assert ok((yield lambda: guest.shout("bingo")))["won"] is True
    assert [win["player"] for win in host.game()["wins"]] == ["Ana"]


def erasing_a_guests_name(world):
    host = Organiser(world, phones=1)
    host.win_bingo((guest := Guest(host, "Ramona")).card)
    ok((yield lambda: guest.send("PATCH", body={"name": None})))
    assert (len(host.wins()), "Ramona" in str(world.items())) == (2, False)


def voiding(world):
    host = Organiser(world, phones=1)
    host.win_bingo((guest := Guest(host, "Ramona")).card)
    host.award("bingo", [1])
    ok((yield lambda: guest.send("DELETE")), 204)
    assert (host.wins(), host.awards(), "Ramona" in str(world.items())) == ([], {}, False)


SCENES = [
    issuing,
    completing,
    founding,
    joining,
    taking_a_seat,
    leaving_last,
    closing,
    starting_a_race,
    annulling,
    removing_a_winner,
    switching,
    printing,
    checking,
    awarding,
    handing_over,
    removing_a_win,
    taking_back,
    taking_a_ticket,
    shouting,
    erasing_a_guests_name,
    voiding,
]


@pytest.mark.parametrize("when", ["before", "after"])
@pytest.mark.parametrize("scene", SCENES)
def test_a_failed_store_call_is_a_503_that_leaves_the_state_whole_and_a_retry_ends_right(world, scene, when):
    for step in count():
        story = scene(world)
        request = next(story)
        getattr(world.table, when)("any", outage, skip=step)
        reply = request()
        if not world.table.all_hooks_ran:  # The request has no more calls to fail.
            assert (reply.status_code < 300, step > 1) == (True, True)
            return
        assert refusal(reply) == (503, "unavailable")
        assert_whole(world)
        with pytest.raises(StopIteration):
            story.send(request())
        assert_whole(world)


def test_no_page_takes_an_outage_for_a_missing_record(local_world):
    world = local_world
    (group, card), host = founded(world), Organiser(world)
    world.complete(card)
    batch = host.batch(1)
    paths = [f"/v/{card['id']}", f"/v/{card['id']}/diploma.png", f"/c/{card['id']}", f"/g/{group['id']}"]
    paths += [
        f"/p/{host.id}",
        f"/p/{host.id}/{batch['cards'][0]['label']}",
        batch["htmlUrl"],
        batch["pdfUrl"],
    ]
    for path in paths:
        world.table.calls.clear()
        assert world.get(path).status_code == 200
        for step in range(len(world.table.calls)):
            world.table.before("any", outage, skip=step)
            reply = world.get(path)
            assert (reply.status_code, reply.mimetype, "No consta" in reply.text) == (503, "text/html", False)
