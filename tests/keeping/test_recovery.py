import email
import email.policy
import json
import logging
import re
import threading
from types import SimpleNamespace

import pytest

from bingo import log
from bingo.features import recovery
from bingo.wiring.mailers import Brevo
from tests.support.groups import founded, group_of, joined, member_ids
from tests.support.mail import Outbox, brevo_stand_in, link_email, linked_card, recover
from tests.support.process import serving
from tests.support.world import SITE, ok, refusal


def outbox_of(world):
    world.restart(mailer=Outbox())
    return world.ctx.mailer


def links(text):
    return re.findall(r"/#card=(\w+)&k=([\w-]+)", text)


def keys(*cards):
    return [(card["id"], card["secret"]) for card in cards]


def test_the_mail_has_the_owner_link_of_each_live_card_and_nothing_that_was_typed(world):
    outbox = outbox_of(world)
    won, _expired = linked_card(world, " Ana@Example.com "), linked_card(world)
    world.complete(won, nick="Compra pastillas")
    world.clock.advance(days=32)
    playing, discarded, moved = (linked_card(world) for _ in range(3))
    world.discard(discarded)
    link_email(world, moved, "otra@example.com")
    assert outbox == []
    assert ok(recover(world, "ANA@example.com"), 202) == ok(recover(world, "nadie@example.com"), 202)
    [mail] = outbox
    assert (mail.to, links(mail.text)) == ("ana@example.com", keys(playing, won))
    assert mail.html.count(f"{SITE}/#card={won['id']}&amp;k={won['secret']}") == 2
    assert "pastillas" not in mail.text + mail.html
    assert "example.com" not in str(world.items())


def test_the_mail_has_the_cards_in_play_then_the_newest_diplomas_and_counts_the_rest(local_world):
    outbox, playing = outbox_of(local_world), linked_card(local_world)
    diplomas = [linked_card(local_world) for _ in range(21)]
    for card in reversed(diplomas):
        local_world.clock.advance(seconds=1)
        local_world.complete(card)
    recover(local_world)
    assert links(outbox[0].text) == keys(playing, *diplomas[:19])
    assert all("Hay 2 cartones más" in body for body in (outbox[0].text, outbox[0].html))
    assert re.search(r"caduca el .*, a\slas?\s\d+:\d\d", outbox[0].text)


def test_no_mailed_link_ends_in_a_dash(local_world):
    local_world.restart(rate_limits=False)
    outbox = outbox_of(local_world)
    while not all(ending in "".join(mail.text for mail in outbox) for ending in ("-&fin", "-?fin")):
        linked_card(local_world, address := f"a{len(outbox)}@example.com", newsletter=True)
        recover(local_world, address)
        assert not re.search(r"http\S+[-_]\s", outbox[-1].text)
    [leaving] = re.findall(r"/baja/\S+-\?fin", "".join(mail.text for mail in outbox))[:1]
    assert "Baja tramitada" in local_world.post(leaving).text


def test_a_subscriber_with_no_card_is_still_mailed_the_way_out(local_world):
    outbox, card = outbox_of(local_world), linked_card(local_world, newsletter=True)
    local_world.post(f"/api/cards/{card['id']}/forget", secret=card["secret"])
    recover(local_world)
    assert (links(outbox[0].text), "/baja/" in outbox[0].text, "/baja/" in outbox[0].html) == ([], True, True)


@pytest.mark.parametrize("status", [401, 500])
def test_a_mail_that_brevo_refuses_costs_no_turn(local_world, status):
    linked_card(local_world)
    with brevo_stand_in(status) as (url, received):
        local_world.restart(mailer=Brevo(url, lambda: "the-key", "bingo@bingo.example", "Bingo", seconds=0.3))
        for _ in range(4):
            recover(local_world)
    outbox = outbox_of(local_world)
    for _ in range(4):
        recover(local_world)
    assert (len(received), len(outbox)) == (4, 3)


def test_a_correction_moves_only_the_subscription_that_its_card_made(world):
    def subscribers():
        return sorted(json.loads(item.body)["email"] for item in world.items() if item.kind == "subscription")

    linked_card(world, "otra@example.com", newsletter=True)
    world.clock.advance(seconds=1)
    card = linked_card(world, "anna@example.com", newsletter=True)
    for address in ("otra@example.com", "ana@example.com", "ana@example.com"):
        ok(link_email(world, card, address, newsletter=True, corrects=True), 204)
    assert subscribers() == ["ana@example.com", "otra@example.com"]
    ok(link_email(world, card, corrects=True), 204)
    assert subscribers() == ["otra@example.com"]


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
    assert links(outbox[0].text) == keys(new)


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


def test_the_reply_waits_for_the_same_deadline_for_any_address_and_never_for_the_mailer(
    local_world, monkeypatch
):
    waits, released = [], threading.Event()
    monkeypatch.setattr(recovery, "time", SimpleNamespace(monotonic=lambda: 0, sleep=waits.append))
    local_world.restart(mailer=SimpleNamespace(delivery="email", seconds=7, send=lambda _: released.wait(60)))
    linked_card(local_world)
    for address in ("ana@example.com", "nadie@example.com"):
        ok(local_world.post("/api/recover", {"email": address}), 202)
    released.set()
    assert waits == [7, 7]


def test_an_inbox_gets_three_mails_an_hour_and_an_address_100_requests(local_world):
    outbox = outbox_of(local_world)
    linked_card(local_world)
    linked_card(local_world, "ana+2@example.com")
    replies = [recover(local_world, address) for address in ["ana@example.com", "ana+2@example.com"] * 50]
    assert ({reply.status_code for reply in replies}, len(outbox)) == ({202}, 3)
    assert refusal(recover(local_world)) == (429, "rate_limited")
    local_world.clock.advance(hours=1)
    recover(local_world)
    assert len(outbox) == 4


def test_the_site_sends_250_mails_a_day_and_an_address_links_1000_emails_an_hour(local_world):
    outbox, card = outbox_of(local_world), local_world.issue()
    for number in range(300):
        ok(link_email(local_world, card, f"a{number}@example.com"), 204)
        ok(
            recover(local_world, f"a{number}@example.com", address=f"10.0.{number // 200}.{number % 200}"),
            202,
        )
    assert len(outbox) == 250
    assert {link_email(local_world, card).status_code for _ in range(700)} == {204}
    assert refusal(link_email(local_world, card)) == (429, "rate_limited")


@pytest.mark.parametrize(
    ("status", "logged"),
    [(201, "mail_sent"), *((each, "mail_refused") for each in (400, 401, 429, 500)), (None, "failure")],
)
def test_whatever_brevo_does_the_reply_is_the_same_and_the_log_tells(local_world, caplog, status, logged):
    card = linked_card(local_world)
    with brevo_stand_in(status) as (url, received), caplog.at_level(logging.INFO, log.logger.name):
        local_world.restart(mailer=Brevo(url, lambda: "the-key", "bingo@bingo.example", "Bingo", seconds=1))
        assert ok(recover(local_world), 202) == {"delivery": "email"}
    [request] = received
    assert (request.path, request.key) == ("/v3/smtp/email", "the-key")
    assert request.body["sender"] == {"email": "bingo@bingo.example", "name": "Bingo"}
    assert (request.body["to"], links(request.body["textContent"])) == (
        [{"email": "ana@example.com"}],
        keys(card),
    )
    assert card["secret"] in request.body["htmlContent"]
    assert logged in [json.loads(line)["event"] for line in caplog.messages]
    assert "ana@" not in caplog.text


def test_with_no_mailer_the_api_says_so(local_world):
    linked_card(local_world)
    assert ok(recover(local_world), 202) == ok(local_world.get("/api/mail")) == {"delivery": "none"}


def mail_a_card(server):
    _, card = server.call("POST", "/api/cards", {})
    server.call("PUT", f"/api/cards/{card['id']}/email", {"email": "josé@example.com"}, card["secret"])
    return card, server.call("POST", "/api/recover", {"email": "josé@example.com"})[1]["delivery"]


def test_serve_writes_mail_to_its_folder_unless_it_has_a_brevo_key(tmp_path):
    with serving(tmp_path) as server:
        card, delivery = mail_a_card(server)
        file = server.wait_for(lambda: next(tmp_path.glob(".bingo/mail/*.eml"), None))
    message = email.message_from_string(file.read_text(), policy=email.policy.default)
    assert (delivery, message["To"]) == ("folder", "josé@example.com")
    assert links(message.get_body(["plain"]).get_payload()) == keys(card)

    with brevo_stand_in() as (url, received):
        brevo = {"BREVO_API_KEY": "k", "BREVO_SENDER_EMAIL": "bingo@bingo.example", "BREVO_API_URL": url}
        with serving(tmp_path, env=brevo) as server:
            assert mail_a_card(server)[1] == "email"
            assert len(links(server.wait_for(lambda: received)[0].body["textContent"])) == 2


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
    assert (group_of(world, card), member_ids(world, group)) == (None, [owner["id"]])
    assert "Merc" not in str(world.items())
    assert [item.kind for item in world.items() if item.key.pk.startswith("mailbox")] == ["subscription"]


def test_an_expired_card_can_still_be_forgotten(world):
    _, card = founded(world)
    link_email(world, card)
    world.clock.advance(days=32)
    ok(world.post(f"/api/cards/{card['id']}/forget", secret=card["secret"]), 204)
    assert [item.kind for item in world.items()] == ["card"]
