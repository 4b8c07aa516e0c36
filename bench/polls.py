"""What a poll costs in CPU: against a bare request, and after 200 rounds against after one."""

import os
import time
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.client import BARE_ROUTE
from bench.figure import Figure
from bench.inputs import cost
from bingo.store.sqlite import SqliteTable
from tests.support.games import Organiser, squares
from tests.support.guests import Guest
from tests.support.process import serving
from tests.support.world import World

POLLS, TURNS, ROUNDS = 1000, 5, 200


class Followed:
    """A game on a server, 20 balls in."""

    def __init__(self, server):
        self._stat = Path(f"/proc/{server.process.pid}/stat")
        self._connection = HTTPConnection(server.url.removeprefix("http://"), timeout=60)
        _, game = server.call("POST", "/api/games", {"title": "Quedada del club", "phones": 300})
        self.id = game["id"]
        calls = {"calls": list(range(1, 21)), "revision": 0}
        assert server.call("PUT", f"/api/games/{self.id}/calls", calls, game["secret"])[0] == 200

    def cost(self, path, *, is_shared=True):
        """The server's CPU for one poll. A unique `Accept-Encoding` makes a poll miss the reply cache."""
        started = self._spent()
        for _ in range(POLLS):
            accepts = "gzip" if is_shared else f"gzip, x{time.perf_counter_ns()}"
            self._connection.request("GET", path, headers={"Accept-Encoding": accepts})
            reply = self._connection.getresponse()
            assert (reply.status, bool(reply.read())) == (200, True)
        return (self._spent() - started) / POLLS

    def _spent(self):
        """Linux says so directly. Elsewhere it is the time that has passed, the client's share included."""
        if not self._stat.exists():
            return time.perf_counter()
        return sum(map(int, self._stat.read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")


def against_a_bare_request():
    with TemporaryDirectory() as folder, serving(Path(folder), env={"BINGO_RATE_LIMITS": "off"}) as server:
        game = Followed(server)
        live = f"/api/games/{game.id}/live"
        turns = [
            (
                game.cost(BARE_ROUTE),
                game.cost(live),
                game.cost(live, is_shared=False),
                game.cost(f"/p/{game.id}"),
            )
            for _ in range(TURNS)
        ]
    shared, unshared, page = (median(turn[each] / turn[0] for turn in turns) for each in (1, 2, 3))
    yield Figure("A bare request", 1000 * median(turn[0] for turn in turns), "ms CPU")
    yield Figure("A /live poll, against that", shared, "×", at_most=0.6)
    yield Figure("The one a second that misses the cache", unshared, "×", at_most=3)
    yield Figure("A /p page", page, "×", at_most=6)


def played(world, rounds):
    """The paths that are polled, after so many rounds with a winner each."""
    host = Organiser(world, phones=300)
    guest = Guest(host)
    for revision in range(0, 2 * rounds, 2):
        tail = f"?fromRound={revision // 2 + 2}"
        number = host.send("POST", f"/rounds{tail}", {"revision": revision}).json["round"]
        host.send("PUT", f"/calls{tail}", {"calls": squares(guest.card), "revision": revision + 1})
        assert guest.shout("bingo", number).json["won"]
    paths = {
        "/live": f"{host.path}/live",
        "/p": f"/p/{host.id}",
        "The organiser's idle poll": host.path + tail,
    }
    return {name: (path, host.secret) for name, path in paths.items()}


def as_rounds_pass():
    with TemporaryDirectory() as folder:
        world = World(SqliteTable(Path(folder) / "bingo.sqlite3"))
        world.restart(rate_limits=False)
        early, late = played(world, 1), played(world, ROUNDS)
        for name in early:
            ratios = (cost(world, "GET", *late[name]) / cost(world, "GET", *early[name]) for _ in range(300))
            yield Figure(
                f"{name} after {ROUNDS} rounds, against after one", median(ratios), "×", at_most=1.25
            )


def figures():
    yield from against_a_bare_request()
    yield from as_rounds_pass()
