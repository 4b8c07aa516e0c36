"""Replacing a card's secret."""

import pytest

from bingo.cards import service
from bingo.cards.model import find_card
from bingo.errors import Refusal
from tests.support.games import Organiser
from tests.support.groups import forget, founded, join, own_view
from tests.support.guests import Guest
from tests.support.mail import link_email, linked_card
from tests.support.world import at_once, filled, ok, refusal

FORBIDDEN = (403, "forbidden")


def test_the_old_secret_opens_nothing_and_the_seat_and_the_diploma_stay(world):
    group, old = founded(world)
    link_email(world, old)
    world.complete(old, nick="Ana")
    new = old | ok(world.replace_key(old))
    inheriting = {"cardId": old["id"], "secret": old["secret"]}
    other = world.issue()
    for refused in (
        world.get(f"/api/cards/{old['id']}", secret=old["secret"]),
        world.mark(old, {}),
        world.complete(old, nick="Otra"),
        world.discard(old),
        forget(world, old),
        link_email(world, old),
        join(world, group, old),
        world.replace_key(old, "another request id"),
        world.post(f"/api/cards/{other['id']}/email/inherit", inheriting, secret=other["secret"]),
    ):
        assert refusal(refused) == FORBIDDEN
    view = own_view(world, new)
    assert (view["nick"], view["group"]["id"], view["hasEmail"]) == ("Ana", group["id"], False)
    assert "card-pointer" not in {item.kind for item in world.items()}


def test_a_repeat_gets_the_same_secret_and_changes_nothing_until_the_key_changes_again(world):
    old = linked_card(world)
    new = old | ok(world.replace_key(old))
    link_email(world, new)
    assert ok(world.replace_key(old)) == {"secret": new["secret"]}
    assert own_view(world, new)["hasEmail"] is True
    assert refusal(world.replace_key(old | {"secret": "a guess"})) == FORBIDDEN
    assert ok(world.replace_key(new))["secret"] not in (old["secret"], new["secret"])
    assert refusal(world.replace_key(old)) == FORBIDDEN


def test_of_two_devices_that_replace_it_at_once_only_one_gets_a_secret(world):
    card = world.issue()
    replies = at_once(lambda name=name: world.replace_key(card, name * 16) for name in "ab")
    assert sorted(reply.status_code for reply in replies) == [200, 403]


def test_a_write_that_loses_its_race_to_a_new_key_is_refused(local_world):
    card = local_world.issue()
    as_it_was_authorised = find_card(local_world.ctx, card["id"])
    ok(local_world.replace_key(card))
    with pytest.raises(Refusal, match="clave"):
        service.mark(local_world.ctx, as_it_was_authorised, {filled(card)[0]: 1}, {})


@pytest.mark.parametrize("request_id", ["a" * 15, "a" * 65, None, 7])
def test_a_request_id_has_16_to_64_characters(local_world, request_id):
    assert refusal(local_world.replace_key(local_world.issue(), request_id)) == (400, "invalid")


def test_a_called_game_never_gives_out_its_diplomas_new_secret(local_world):
    host = Organiser(local_world, phones=1)
    host.win_bingo((guest := Guest(host)).card)
    diploma = ok(host.diploma(guest.card))
    assert ok(guest.send("GET"))["diploma"]["secret"] == diploma["secret"]
    secret = ok(local_world.replace_key(diploma))["secret"]
    again, ticket = host.diploma(guest.card), guest.send("GET")
    assert (ok(again)["id"], "secret" in again.json, ok(ticket)["diploma"]) == (diploma["id"], False, None)
    assert secret not in again.text + ticket.text + str(host.game())
