"""The recovery mail."""

import email
import email.policy
import json
import logging
import re
import threading
from types import SimpleNamespace

import pytest

from bingo import log
from bingo.mail.senders import Brevo
from bingo.mail.service import recovery
from tests.support.mail import brevo_stand_in, link_email, linked_card, outbox_of, recover, token_in
from tests.support.process import serving
from tests.support.world import SITE, ok, refusal


def test_the_mail_has_one_link_and_no_key_or_serial_or_anything_that_was_typed(world):
    outbox, card = outbox_of(world), linked_card(world, " Ana@Example.com ")
    world.complete(card, nick="Compra pastillas")
    assert outbox == []
    assert ok(recover(world, "ANA@example.com"), 202) == ok(recover(world, "nadie@example.com"), 202)
    [mail] = outbox
    link = f"{SITE}/recuperar?t={token_in(mail.text)}"
    assert (mail.to, re.findall(r"http\S+", mail.text)) == ("ana@example.com", [link])
    assert re.findall(r'http[^\s"<]+', mail.html) == [link, link]
    assert not any(each in mail.text + mail.html for each in ("pastillas", card["secret"], card["id"]))
    assert "example.com" not in str(world.items())


def test_an_address_whose_cards_have_expired_gets_no_mail(local_world):
    outbox, _ = outbox_of(local_world), linked_card(local_world)
    local_world.clock.advance(days=32)
    recover(local_world)
    assert outbox == []


def test_no_mailed_link_ends_in_a_dash(local_world):
    local_world.restart(rate_limits=False)
    outbox = outbox_of(local_world)
    while not (outbox and "-?fin" in outbox[-1].text):
        linked_card(local_world, address := f"a{len(outbox)}@example.com", newsletter=True)
        recover(local_world, address)
        assert not re.search(r"http\S+[-_]\s", outbox[-1].text)
    assert "Baja tramitada" in local_world.post(re.search(r"/baja/\S+", outbox[-1].text)[0]).text


def test_a_subscriber_with_no_card_is_still_mailed_the_way_out(local_world):
    outbox, card = outbox_of(local_world), linked_card(local_world, newsletter=True)
    local_world.post(f"/api/cards/{card['id']}/forget", secret=card["secret"])
    recover(local_world)
    for body in (outbox[0].text, outbox[0].html):
        assert ("/recuperar" in body, "/baja/" in body) == (False, True)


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


def test_the_reply_waits_for_the_same_deadline_for_any_address_and_never_for_the_mailer(
    local_world, monkeypatch
):
    waits, released = [], threading.Event()
    monkeypatch.setattr(recovery, "time", SimpleNamespace(sleep=waits.append))
    local_world.restart(mailer=SimpleNamespace(delivery="email", seconds=7, send=lambda _: released.wait(60)))
    linked_card(local_world)
    for address in ("ana@example.com", "nadie@example.com"):
        ok(local_world.post("/api/recover", {"email": address}), 202)
    released.set()
    assert waits == [7, 7]


def test_a_mail_that_is_still_on_its_way_is_logged_as_a_failure_before_the_reply(local_world, caplog):
    """Lambda freezes at the reply, so whatever the sending thread would log is never written."""
    released = threading.Event()
    local_world.restart(mailer=SimpleNamespace(delivery="email", seconds=0, send=lambda _: released.wait(60)))
    linked_card(local_world)
    with caplog.at_level(logging.INFO, log.logger.name):
        ok(local_world.post("/api/recover", {"email": "ana@example.com"}), 202)
    events = [(line["event"], line.get("during")) for line in map(json.loads, caplog.messages)]
    released.set()
    assert ("failure", "mail") in events


def at_dawn(world):
    world.clock.time = world.clock.time.replace(hour=1)
    return outbox_of(world)


def test_an_inbox_gets_three_mails_an_hour_and_an_ip_address_30_requests_a_day(local_world):
    outbox, addresses = at_dawn(local_world), ["ana@example.com", "ana+2@example.com", "nadie@example.com"]
    for address in addresses[:2]:
        linked_card(local_world, address)
    replies = [recover(local_world, address) for address in addresses * 10]
    assert ({reply.status_code for reply in replies}, len(outbox)) == ({202}, 3)
    local_world.clock.advance(hours=2)
    refused = recover(local_world)
    assert (refusal(refused), "21 horas" in refused.json["message"]) == ((429, "rate_limited"), True)
    ok(recover(local_world, address="203.0.113.2"), 202)
    local_world.clock.advance(days=1)
    ok(recover(local_world), 202)
    assert len(outbox) == 5


def test_after_the_sites_250_mails_every_address_is_told_so_until_the_next_day(local_world):
    outbox, card = at_dawn(local_world), local_world.issue()
    for number in range(250):
        ok(link_email(local_world, card, f"a{number}@example.com"), 204)
        ok(recover(local_world, f"a{number}@example.com", address=f"10.0.0.{number}"), 202)
    known, unknown = (recover(local_world, each) for each in ("a249@example.com", "nadie@example.com"))
    assert (refusal(known), known.json, len(outbox)) == ((503, "mail_unavailable"), unknown.json, 250)
    local_world.clock.advance(seconds=int(known.headers["Retry-After"]))
    ok(recover(local_world, "a249@example.com"), 202)
    assert len(outbox) == 251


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
    assert request.body["to"] == [{"email": "ana@example.com", "contactPixelTrackingConsent": False}]
    assert token_in(request.body["textContent"]) == token_in(request.body["htmlContent"])
    assert card["secret"] not in str(request.body)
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
    token = token_in(message.get_body(["plain"]).get_payload())

    with brevo_stand_in() as (url, received):
        brevo = {"BREVO_API_KEY": "k", "BREVO_SENDER_EMAIL": "bingo@bingo.example", "BREVO_API_URL": url}
        with serving(tmp_path, env=brevo) as server:
            assert mail_a_card(server)[1] == "email"
            assert token_in(server.wait_for(lambda: received)[0].body["textContent"]) != token
            _, opened = server.call("POST", "/api/recover/cards", {"token": token})
            assert card["secret"] in [each["secret"] for each in opened["cards"]]
