"""A group's link is posted to a crowd: 5,000 join in five minutes and then watch, on the modelled table."""

import random
import time
from collections import Counter
from functools import partial
from io import BytesIO
from wsgiref.util import setup_testing_defaults

import msgspec

from bench.figure import Figure
from bench.modelled import Model
from bingo.server.bridge import call_wsgi
from tests.support.big_groups import poll_path, poll_seconds
from tests.support.groups import founded, standings
from tests.support.world import filled, full_marks, ok

PEOPLE, ARRIVING_SECONDS, WATCHING_SECONDS = 5000, 300, 60
BINGOS = 20  # They are sung while everyone watches, so the winner's name has to reach them all.


def follower(model, group, statuses, number):
    """Opens the link, joins, marks a cell, and keeps the page open, all from an address of their own."""

    def call(method, url, body=None, secret=None):
        """Straight into the application, since a test client would take longer than it does."""
        (path, _, query), data = url.partition("?"), msgspec.json.encode(body) if body else b""
        environ = {
            "REQUEST_METHOD": method,
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "REMOTE_ADDR": f"10.0.{number // 250}.{number % 250}",
            "CONTENT_LENGTH": str(len(data)),
            "wsgi.input": BytesIO(data),
        } | ({"HTTP_AUTHORIZATION": f"Bearer {secret}"} if secret else {})
        setup_testing_defaults(environ)
        reply = call_wsgi(model.world.app, environ)
        statuses[reply.status] += 1
        return msgspec.json.decode(reply.body) if reply.status < 400 and path.startswith("/api") else {}

    call("GET", f"/g/{group['id']}")
    if not (card := call("POST", "/api/cards", {})):
        return
    joining = {"cardId": card["id"], "alias": f"Socia {number % 3000}"}
    count = call("POST", f"/api/groups/{group['id']}/members", joining, card["secret"]).get("memberCount", 1)
    call("PATCH", f"/api/cards/{card['id']}", {"marks": {filled(card)[0]: 1}}, card["secret"])
    if number < BINGOS:
        bingo = partial(
            call, "POST", f"/api/cards/{card['id']}/complete", {"marks": full_marks(card)}, card["secret"]
        )
        model.start(bingo, after=ARRIVING_SECONDS + 20 + random.uniform(0, 2) - model.seconds)
    while model.seconds < ARRIVING_SECONDS + WATCHING_SECONDS:
        count = call("GET", poll_path(group, card), secret=card["secret"]).get("memberCount", count)
        time.sleep(poll_seconds(count))


def figures():
    model, statuses = Model(), Counter()
    group, owner = founded(model.world, public=False)
    for number in range(PEOPLE):
        model.start(
            partial(follower, model, group, statuses, number), after=random.uniform(0, ARRIVING_SECONDS)
        )
    model.run()
    model.world.clock.advance(minutes=1)
    board = ok(standings(model.world, group, owner))
    yield Figure("Members, besides the founder", board["memberCount"] - 1, at_least=PEOPLE)
    yield Figure("Requests", statuses.total())
    yield Figure(
        "Those refused or failed", sum(n for status, n in statuses.items() if status >= 400), at_most=0
    )
    yield Figure("Winners", sum(row["isWinner"] for row in board["members"]), at_least=1, at_most=1)
    yield Figure("Store calls that were throttled", model.table.used["throttled"])
    yield Figure(
        "Read units a second, in all partitions",
        model.table.used["reads"] / (ARRIVING_SECONDS + WATCHING_SECONDS),
    )
