"""Linking an address to a card, subscribing it and forgetting it."""

import json
import re

import pytest

from tests.support.groups import card_ids, founded, group_of, joined
from tests.support.mail import keys, keys_in, link_email, linked_card, outbox_of, recover, subscribe
from tests.support.world import ok, refusal


def subscribers(world):
    return sorted(json.loads(item.body)["email"] for item in world.items() if item.kind == "subscription")


def test_subscribing_another_address_leaves_the_one_that_recovers_the_card(world):
    linked_card(world, "ajena@example.com", newsletter=True)
    world.clock.advance(seconds=1)
    outbox, card = outbox_of(world), linked_card(world)
    ok(subscribe(world, card, "boletin@example.con", replaces="ajena@example.com"), 204)
    for _ in range(2):
        ok(subscribe(world, card, "boletin@example.com", replaces="boletin@example.con"), 204)
    assert subscribers(world) == ["ajena@example.com", "boletin@example.com"]
    assert refusal(subscribe(world, card | {"secret": "no"}, "otra@example.com")) == (403, "forbidden")
    recover(world)
    assert keys_in(world, outbox[0]) == keys(card)


def test_a_correction_moves_only_the_subscription_that_its_card_made(world):
    linked_card(world, "otra@example.com", newsletter=True)
    world.clock.advance(seconds=1)
    card = linked_card(world, "anna@example.com", newsletter=True)
    for address in ("otra@example.com", "ana@example.com", "ana@example.com"):
        ok(link_email(world, card, address, newsletter=True, corrects=True), 204)
    assert subscribers(world) == ["ana@example.com", "otra@example.com"]
    ok(link_email(world, card, corrects=True), 204)
    assert subscribers(world) == ["otra@example.com"]


def test_a_new_card_inherits_the_email_of_a_card_whose_secret_it_knows(world):
    def inherit(old):
        body = {"cardId": old["id"], "secret": old["secret"]}
        return world.post(f"/api/cards/{new['id']}/email/inherit", body, secret=new["secret"])

    outbox, old, new = outbox_of(world), linked_card(world), world.issue()
    assert refusal(inherit(old | {"secret": "no"})) == (403, "forbidden")
    ok(inherit(old), 204)
    world.discard(old)
    ok(inherit(old), 204)
    ok(inherit(linked_card(world, "otra@example.com")), 204)
    recover(world)
    assert keys_in(world, outbox[0]) == keys(new)


def test_an_email_goes_when_its_card_goes_and_stays_while_a_diploma_does(world):
    linked_card(world)
    world.complete(won := linked_card(world, "otra@example.com"))
    world.clock.advance(days=40)
    world.run_ttl()
    assert [(item.kind, won["id"] in item.body) for item in world.items()] == [
        ("card", True),
        ("card-pointer", True),
    ]


@pytest.mark.parametrize(
    "address",
    [
        "",
        "ana",
        "ana@example",
        "a b@example.com",
        "a@example.com,b@example.com",
        "a@example.com\r\nBcc: b@x.es",
        "Ana <a@example.com>",
        "a@@example.com",
        "a..b@example.com",
        "a\0@example.com",
        "a" * 243 + "@example.com",
        7,
    ],
    ids=range(12),
)
def test_what_is_not_one_plain_address_is_refused(local_world, address):
    assert refusal(link_email(local_world, local_world.issue(), address)) == (400, "invalid")
    assert refusal(recover(local_world, address)) == (400, "invalid")


def test_only_the_owner_of_a_live_card_links_an_email(world):
    card = linked_card(world, "josé.o'neill+bingo@correo.example")
    assert ok(world.get(f"/api/cards/{card['id']}", secret=card["secret"]))["hasEmail"] is True
    assert refusal(link_email(world, card | {"secret": "no"})) == (403, "forbidden")
    world.clock.advance(days=32)
    assert refusal(link_email(world, card)) == (410, "expired")


def test_a_subscription_records_its_consent_and_ends_only_by_a_post_to_its_link(world):
    def subscriptions():
        return [json.loads(item.body) for item in world.items() if item.kind == "subscription"]

    outbox, card = outbox_of(world), linked_card(world)
    assert subscriptions() == []
    link_email(world, card, newsletter=True)
    [consent] = subscriptions()
    assert (consent["email"], consent["source"], consent["wordingVersion"]) == (
        "ana@example.com",
        "bingo.example",
        1,
    )
    recover(world)
    path = re.search(r"/baja/\S+", outbox[0].text)[0]
    assert path in outbox[0].html

    world.clock.advance(days=1)
    link_email(world, card, newsletter=True)
    link_email(world, card)
    world.discard(card)
    assert "Darme de baja" in world.get(path).text
    assert world.post(path[:-1]).status_code == world.get("/baja/ñ").status_code == 404
    assert subscriptions() == [consent]
    assert [world.post(path).status_code for _ in range(2)] == [200, 200]
    assert world.items() == []


def test_forgetting_takes_name_email_and_seat_and_leaves_the_diploma_and_the_subscription(world):
    group, owner = founded(world)
    card = joined(world, group, alias="Merche")
    link_email(world, card, newsletter=True)
    world.complete(card, nick="Mercedes")
    assert refusal(world.post(f"/api/cards/{card['id']}/forget", secret=owner["secret"])) == (
        403,
        "forbidden",
    )
    for _ in range(2):
        ok(world.post(f"/api/cards/{card['id']}/forget", secret=card["secret"]), 204)
    assert "Verificado" in world.get(f"/v/{card['id']}").text
    assert (group_of(world, card), card_ids(world, group)) == (None, [owner["id"]])
    assert "Merc" not in str(world.items())
    assert [item.kind for item in world.items() if item.key.pk.startswith("mailbox")] == ["subscription"]


def test_forgetting_reads_its_body_whatever_type_it_is_said_to_have(local_world):
    card = local_world.issue()
    as_curl_sends = {"secret": card["secret"], "content_type": "application/x-www-form-urlencoded"}
    path = f"/api/cards/{card['id']}"
    ok(local_world.post(f"{path}/forget", data='{"trails": {"nick": ["mine"]}}', **as_curl_sends), 204)
    assert local_world.get(path, secret=card["secret"]).json["edits"]["nick"] == "mine"


def test_an_expired_card_can_still_be_forgotten(world):
    _, card = founded(world)
    link_email(world, card)
    world.clock.advance(days=32)
    ok(world.post(f"/api/cards/{card['id']}/forget", secret=card["secret"]), 204)
    assert [item.kind for item in world.items()] == ["card"]
