"""Which routes have a limit, and how one is counted."""

import re
from collections import Counter

import pytest

from bingo import limits
from bingo.http.router import all_routes
from infra import CHECKOUT
from tests.support.games import Organiser, phrases
from tests.support.groups import create
from tests.support.mail import link_email
from tests.support.world import filled, ok, refusal

LIMITED = (429, "rate_limited")
# Each of these reads a fixed handful of records, and stores nothing.
CHEAP = {"/api/barometer", "/api/cards/<id:card_id>", "/api/mail", "/baja/<token>", "/c/<id:card_id>"}
CHEAP |= {"/v", "/V", "/v/<typed>", "/V/<typed>", "/V/<id:card_id>/<name>"}
# Its service counts it, since only the tickets that are given count.
COUNTED_BY_ITS_SERVICE = {"POST /api/games/<id:game_id>/tickets"}


def test_no_costly_or_storing_route_lacks_a_limit():
    unlimited = {
        f"{route.method} {route.pattern}"
        for route in all_routes()
        if not (route.limit or route.caching.is_shared)
    }
    assert unlimited == {f"GET {pattern}" for pattern in CHEAP} | COUNTED_BY_ITS_SERVICE


def test_a_shared_route_has_none_since_everyone_would_get_the_refusal():
    assert {route.limit for route in all_routes() if route.caching.is_shared} == {None}


@pytest.mark.parametrize(
    ("limit", "ask"),
    [
        (limits.GROUPS, lambda world, card, n: create(world, world.issue(), f"Mesa {n}")),
        (limits.EMAIL_LINKS, lambda world, card, n: link_email(world, card)),
        (limits.LISTS, lambda world, card, n: world.post("/api/lists", {"situations": phrases(12)})),
        (limits.LIST_FILES, lambda world, card, n: world.post("/api/lists/file", data=phrases(12))),
        (limits.HEALTH_CHECKS, lambda world, card, n: world.get("/api/health")),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_an_allowance_ends_where_it_is_said_to_and_comes_back(local_world, limit, ask):
    card = local_world.issue()
    local_world.use_up(limit, leaving=2)
    assert all(ask(local_world, card, number).status_code < 300 for number in range(2))
    refused = ask(local_world, card, 2)
    assert refusal(refused) == LIMITED
    local_world.clock.advance(seconds=int(refused.headers["Retry-After"]))
    assert ask(local_world, card, 3).status_code < 300


def test_a_guest_cannot_use_up_the_limits_of_the_desk_on_the_same_wifi(local_world):
    host, rude = Organiser(local_world), Organiser(local_world)
    local_world.use_up(limits.GAME_CHANGES, f"203.0.113.1:{rude.secret}")
    local_world.use_up(limits.GAME_READS)
    assert refusal(local_world.post(f"{rude.path}/pauses", secret=rude.secret)) == LIMITED
    assert refusal(local_world.get(host.path)) == LIMITED
    assert local_world.get(f"/p/{host.id}", secret="made up").status_code == 429
    ok(local_world.post(f"{host.path}/pauses", secret=host.secret), 204)
    ok(local_world.get(host.path, secret=host.secret))


def test_a_long_window_in_memory_outlasts_short_ones(local_world):
    local_world.clock.time = local_world.clock.time.replace(minute=0)
    local_world.use_up(limits.PICTURES)
    for _ in range(9):
        local_world.clock.advance(minutes=1)
        ok(local_world.get("/api/health"))
    assert local_world.get("/v/muestra/diploma.png").status_code == 429


def test_the_docs_state_each_limit():
    spans = {limits.MINUTE: "a minute", 10 * limits.MINUTE: "in 10 minutes", limits.HOUR: "an hour"}
    declared = Counter(
        (f"{limit.most:,} {spans.get(limit.seconds, 'a day')}", limit.in_memory)
        for limit in vars(limits).values()
        if isinstance(limit, limits.Limit) and limit.excess
    )
    rows = re.findall(r"^\| (\d.*?) \|.*\|(.*)\|$", (CHECKOUT / "docs/limits.md").read_text(), re.MULTILINE)
    assert Counter((rate, "in memory" in counted.lower()) for rate, counted in rows) == declared


def test_counting_a_mark_costs_no_write(local_world):
    card = local_world.issue()
    local_world.table.calls.clear()
    ok(local_world.mark(card, {filled(card)[0]: 1}))
    assert local_world.table.calls == ["get", "commit"]


def test_made_up_secrets_leave_no_counter_stored(local_world, sqlite_table):
    host = Organiser(local_world)
    before = sqlite_table._db.execute("SELECT * FROM counters").fetchall()
    assert local_world.post(f"{host.path}/check", {"label": "1"}, secret="made up").status_code == 403
    assert sqlite_table._db.execute("SELECT * FROM counters").fetchall() == before
