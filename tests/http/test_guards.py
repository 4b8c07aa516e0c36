import gzip
import json
import logging

import pytest

from bingo import limits, log
from bingo.http.guards import SECURITY_HEADERS
from bingo.store import fingerprint
from tests.support.games import Organiser
from tests.support.world import SITE, ok, refusal


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 201),
        ({"Sec-Fetch-Site": "same-origin", "Origin": "https://another-name.example"}, 201),
        ({"Sec-Fetch-Site": "none"}, 201),
        ({"Origin": SITE}, 201),
        ({"Sec-Fetch-Site": "same-site", "Origin": SITE}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Origin": f"{SITE}.evil.example"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_a_write_from_another_site_is_refused(local_world, headers, status):
    reply = local_world.post("/api/cards", {}, headers=headers)
    assert (reply.status_code, reply.json.get("error")) == (status, "cross_site" if status == 403 else None)
    assert local_world.get("/v", headers=headers).status_code == 200


def test_the_origin_secret_is_required_once_it_is_set(local_world):
    local_world.restart(origin_secret="from-the-edge")
    assert refusal(local_world.post("/api/cards", {}, headers={"X-Origin-Secret": "guess"})) == (
        403,
        "forbidden",
    )
    assert local_world.get("/v").status_code == 403
    ok(local_world.post("/api/cards", {}, headers={"X-Origin-Secret": "from-the-edge"}), 201)


def test_a_limit_counts_an_ipv6_network_as_one_address_and_believes_only_the_proxy(local_world):
    def issue(address, forwarded="198.51.100.1"):
        return local_world.post("/api/cards", {}, address=address, headers={"X-Viewer-Address": forwarded})

    local_world.use_up(limits.CARDS, "2001:db8::/64", leaving=20)
    assert {issue(f"2001:db8::{n:x}", f"198.51.100.{n}").status_code for n in range(20)} == {201}
    refused = issue("2001:db8::ffff")
    assert refusal(refused) == (429, "rate_limited")
    assert 1 <= int(refused.headers["Retry-After"]) <= limits.CARDS.seconds
    ok(issue("2001:db8:0:1::1"), 201)

    local_world.restart(origin_secret="edge")
    proxied = {"X-Origin-Secret": "edge", "X-Viewer-Address": "2001:db8::5"}
    assert local_world.post("/api/cards", {}, headers=proxied).status_code == 429
    local_world.restart(rate_limits=False)
    ok(issue("2001:db8::1"), 201)
    local_world.restart(rate_limits=True)
    local_world.clock.advance(seconds=int(refused.headers["Retry-After"]))
    ok(issue("2001:db8::1"), 201)


def test_a_body_may_be_128_kb_and_no_more(local_world):
    ok(local_world.post("/api/cards", data="{}".ljust(128 * 1024)), 201)
    assert refusal(local_world.post("/api/nada", data="{}".ljust(128 * 1024 + 1))) == (413, "too_large")


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[]",
        b"null",
        b'{"cells": ["\xff"]}',
        b'{"cells": ["\\ud800"]}',
        b'{"x":' + b"[" * 50_000 + b"]" * 50_000 + b"}",
    ],
    ids=lambda body: repr(body[:20]),
)
def test_a_body_that_is_not_the_expected_json_is_invalid(local_world, body):
    assert refusal(local_world.post("/api/cards", data=body)) == (400, "invalid")


def test_the_api_refuses_in_json_and_a_page_refuses_with_a_page(local_world):
    assert refusal(local_world.get("/api/nada")) == (404, "not_found")
    wrong_method = local_world.get("/api/cards")
    assert (refusal(wrong_method), wrong_method.headers["Allow"]) == ((405, "method_not_allowed"), "POST")
    assert [reply.mimetype for reply in (local_world.get("/nada"), local_world.post("/v"))] == [
        "text/html"
    ] * 2


def test_an_outage_is_503_and_never_not_found(local_world):
    local_world.table.down = True
    assert refusal(local_world.get("/api/cards/00000000")) == (503, "unavailable")
    assert refusal(local_world.delete("/api/cards/00000000")) == (503, "unavailable")


@pytest.mark.parametrize("path", ["/v", "/api/nada", "/nada"])
def test_every_reply_has_the_security_headers_and_is_never_cached(local_world, path):
    headers = dict(local_world.get(path).headers)
    assert headers.items() >= (SECURITY_HEADERS | {"Cache-Control": "no-store"}).items()


def test_a_pdf_leaves_the_browsers_viewer_its_own_styles(local_world):
    pdf = local_world.get(Organiser(local_world).batch(1)["pdfUrl"].removeprefix(SITE))
    policy = {"Content-Security-Policy": "frame-ancestors 'none'"}
    assert dict(pdf.headers).items() >= (SECURITY_HEADERS | policy).items()


def test_a_large_reply_is_compressed_for_those_who_accept_it(local_world):
    packed = local_world.get("/v", headers={"Accept-Encoding": "br, gzip"})
    assert gzip.decompress(packed.data) == local_world.get("/v", headers={"Accept-Encoding": "gzip;q=0"}).data


def test_a_request_logs_one_line_with_the_pattern_and_nothing_private(local_world, caplog):
    card = local_world.issue()
    with caplog.at_level(logging.INFO, log.logger.name):
        local_world.complete(card, nick="Mercedes")
    [line] = map(json.loads, caplog.messages)
    assert (line["route"], line["status"]) == ("/api/cards/<id:card_id>/complete", 200)
    assert set(line) == {"time", "event", "method", "route", "status", "ms"}


def test_health_needs_a_store_that_answers_and_belongs_to_this_secret(world):
    assert ok(world.get("/api/health")) == {"status": "ok"}
    fingerprint.stamp(world.ctx.store, "another")
    assert refusal(world.get("/api/health")) == (503, "unavailable")
