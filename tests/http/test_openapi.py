import json
from functools import cache
from pathlib import Path

import pytest
import schemathesis
from hypothesis import HealthCheck, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from bingo.http.openapi import describe
from bingo.http.router import all_routes
from bingo.paths import PROJECT
from bingo.store.sqlite import SqliteTable
from tests.support.games import Organiser
from tests.support.groups import founded
from tests.support.guests import Guest
from tests.support.world import World, refusal

DOCUMENT = json.loads((PROJECT / "docs/openapi.json").read_text(encoding="utf-8"))
CHECKS = (not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance)

schema = schemathesis.openapi.from_dict(DOCUMENT)
schema.config.seed = 1
schema.config.phases.coverage.unexpected_methods = set()


def test_the_file_describes_every_api_route_as_the_application_declares_it():
    assert all(route.api and route.view.__doc__ for route in all_routes() if route.pattern.startswith("/api"))
    ids = [route.api.operation_id for route in all_routes() if route.api]
    assert len(set(ids)) == len(ids)
    assert json.loads(json.dumps(describe())) == DOCUMENT, "Run `make openapi`"


@pytest.fixture(scope="module")
def shared_world():
    world = World(SqliteTable(Path(":memory:")))
    world.restart(rate_limits=False)
    return world


def secret_for(path, card, host, guest):
    return guest.secret if "/tickets/" in path else host.secret if "/games" in path else card["secret"]


@cache
def real_records(world):
    group, card = founded(world, name=world.issue()["id"])
    host = Organiser(world, phones=2)
    batch, guest = host.batch(1), Guest(host)
    host.win_bingo(guest.card)
    return group, card, host, batch, guest


def aim_at_real_records(world, case):
    """Random ids would all stop at 404, so most requests get a record that exists, and its secret."""
    group, card, host, batch, guest = real_records(world)
    real = {"card_id": card["id"], "group_id": group["id"], "game_id": host.id, "batch_id": batch["id"]}
    real |= {"serial": guest.serial, "round": 1}
    case.path_parameters = {
        name: real.get(name, value) for name, value in (case.path_parameters or {}).items()
    }
    case.headers["Authorization"] = f"Bearer {secret_for(case.path, card, host, guest)}"
    if "card" in (case.query or {}):
        case.query["card"] = card["id"]
    if isinstance(case.body, dict):
        known = {"cardId": card["id"], "label": guest.card["label"]}
        case.body |= {name: value for name, value in known.items() if isinstance(case.body.get(name), str)}


def fuzzing(method, path):
    @schema.include(method=method, path=path).parametrize()
    @settings(max_examples=settings().max_examples // 4, suppress_health_check=list(HealthCheck))
    def test(shared_world, case):
        for aimed in (False, True):
            if aimed:
                aim_at_real_records(shared_world, case)
            reply = case.call_and_validate(
                app=shared_world.app, checks=CHECKS, headers={"Accept-Encoding": "identity"}
            )
        if method != "GET" and reply.status_code < 300:
            real_records.cache_clear()

    return test


# A name for each route: under one name Schemathesis gives them all one id, and xdist runs only one of them.
globals().update(
    (
        f"test_no_request_gets_a_server_error_or_an_undeclared_reply_from_{number}",
        fuzzing(method.upper(), path),
    )
    for number, (path, method) in enumerate(
        (path, method) for path, operations in DOCUMENT["paths"].items() for method in operations
    )
)


HOSTILE = ['"\\ud800"', '"a\\u0000"', "1" + "0" * 400, "-1", "1e999", "true", "[" * 50_000 + "]" * 50_000]
FIELDS = [
    (method.upper(), path, name)
    for path, operations in DOCUMENT["paths"].items()
    for method, operation in operations.items()
    if "application/json" in operation.get("requestBody", {}).get("content", ())
    for kind in [operation["requestBody"]["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]]
    for name in DOCUMENT["components"]["schemas"][kind]["properties"]
]


@pytest.mark.parametrize(("method", "path", "name"), FIELDS)
def test_a_hostile_value_in_any_field_is_taken_or_refused_in_form(shared_world, method, path, name):
    world = shared_world
    group, card = founded(world, name=world.issue()["id"])
    host = Organiser(world, phones=50)
    guest = Guest(host)
    sound = {
        "cardId": card["id"], "alias": "A", "name": card["id"], "joinPolicy": "open", "publicBoard": True,
        "email": "a@example.com", "title": "T", "count": 1, "calls": [], "revision": 0, "nick": "N",
        "label": host.cards(1)[0]["label"], "serials": [], "prize": "line", "round": 1,
        "race": 1, "password": None, "wonAt": "2026-01-01T00:00:00Z", "secret": card["secret"],
    }  # fmt: skip
    url = path.format(
        card_id=card["id"], group_id=group["id"], game_id=host.id, prize="line", serial=guest.serial
    )
    url += f"?card={card['id']}"
    secret = secret_for(path, card, host, guest)
    for value in HOSTILE:
        for wrapped in (value, f"[{value}]", f'{{"0": {value}}}'):
            body = json.dumps(sound | {name: "@@"}).replace('"@@"', wrapped)
            reply = world.call(method, url, data=body, secret=secret)
            assert reply.status_code < 400 or refusal(reply)[0] < 500
            if value == "true" and name in ("count", "revision", "calls", "round", "marks"):
                assert refusal(reply) == (400, "invalid")


@pytest.mark.parametrize("junk", ["%00", "%ff%fe", "%F0%9F%94%8C", "..%2f..", "9" * 5000, "%0d%0aX:1"])
def test_no_page_fails_on_a_hostile_path_or_query(shared_world, junk):
    host = Organiser(shared_world)
    printout = host.batch(1)["pdfUrl"].removeprefix(shared_world.ctx.site_url)
    options = ("perPage", "paper", "qr", "from", "to", "caption", "free", "check", "footer")
    starts = ["/", "/v/", "/v?id=", "/c/", "/g/", "/baja/", "/p/", f"/p/{host.id}/", f"/print/{host.id}/"]
    starts += [f"{printout.replace('.pdf', kind)}&{name}=" for name in options for kind in (".pdf", ".html")]
    assert [start for start in starts if shared_world.get(start + junk).status_code >= 500] == []
