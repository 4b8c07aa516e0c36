"""One address loops each route in turn on 120 connections, with limits on, while another address plays.

Both are on loopback, and say who they are as a proxy would. Each loop comes from an address that has used up
no limit yet.
"""

import asyncio
import json
import multiprocessing
import tempfile
from collections import defaultdict
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

from bench.client import Client
from bench.figure import Figure
from bench.room import exchange
from bench.rude_requests import PASSWORD, requests_for
from bingo.store.data_folder import DataFolder
from tests.support.games import Organiser
from tests.support.groups import founded
from tests.support.process import serving
from tests.support.world import SECRET, World, filled, ok

CONNECTIONS, LONGEST_SECONDS = 120, 20
TIMES_IDLE, FLOOR_SECONDS = 10, 0.25
SETTINGS = {"BINGO_SECRET": SECRET, "BINGO_ORIGIN_SECRET": "proxy"}


def headers_of(address):
    return {"X-Origin-Secret": "proxy", "X-Viewer-Address": address}


async def loop_one(port, address, request, pipe):
    method, path, body, secret = request
    headers = headers_of(address) | {"Authorization": f"Bearer {secret}"}
    head = f"{method} {path} HTTP/1.1\r\n" + "".join(f"{name}: {text}\r\n" for name, text in headers.items())
    content = b"" if body is None else json.dumps(body).encode()

    async def keep_asking(connection):
        with closing(connection[1]):
            while True:
                await exchange(connection, head, content)

    connections = [await asyncio.open_connection("127.0.0.1", port) for _ in range(CONNECTIONS)]
    loops = [asyncio.create_task(keep_asking(each)) for each in connections]
    await asyncio.sleep(0.2)  # Until the queue is full.
    pipe.send("looping")
    await asyncio.to_thread(pipe.poll, LONGEST_SECONDS)
    assert not any(loop.done() for loop in loops), "The server dropped a connection"
    pipe.recv()


def be_rude(pipe):
    with suppress(EOFError):
        while True:
            asyncio.run(loop_one(*pipe.recv(), pipe))
            pipe.send("stopped")


class Bystander:
    def __init__(self, world):
        self.groups = [
            founded(world, name="Abierto")[0],
            founded(world, name="Cerrado", password=PASSWORD)[0],
        ]
        self.game, self.diploma = Organiser(world), world.issue()
        ok(world.complete(self.diploma, nick="Begoña"))

    def play(self, client):
        """Yields each action and the seconds that it took."""
        for group, action in zip(self.groups, ("A join", "A join with a password"), strict=True):
            card = client.call("POST", "/api/cards", {})
            seat = {"cardId": card["id"], "alias": "Vecina"}
            seat |= {"password": PASSWORD} if "password" in action else {}
            mark = {"marks": {filled(card)[0]: 1}}
            for name, *request in (
                (action, "POST", f"/api/groups/{group['id']}/members", seat, card["secret"]),
                ("A mark", "PATCH", f"/api/cards/{card['id']}", mark, card["secret"]),
                ("A poll of a group", "GET", f"/api/groups/{group['id']}/standings"),
                ("A poll of a game", "GET", f"{self.game.path}/live"),
                ("A diploma", "GET", f"/v/{self.diploma['id']}/diploma.png"),
            ):
                client.call(*request)
                yield name, client.times[-1]


def beside_loops(server, bystander, requests, pipe, slowest):
    """Takes loops from `requests`, until one leaves slow work queued. Returns the bystander's refusals."""
    client, port = Client(server.url, headers_of("198.51.100.1")), int(server.url.rpartition(":")[2])
    list(bystander.play(client))  # The first picture loads the fonts.
    while requests:
        route, request = requests.pop(0)
        address = f"203.0.113.{len(requests)}"
        pipe.send((port, address, request))
        pipe.recv()
        for action, seconds in bystander.play(client):
            slowest[action] = max(slowest[action], (seconds, route))
        pipe.send("stop")
        pipe.recv()
        if not has_caught_up(port, address, request):
            break
    return client.errors


def has_caught_up(port, address, request):
    """Whether one more request of a loop's, which goes last in its queue, is answered within two seconds."""
    with closing(HTTPConnection("127.0.0.1", port, timeout=2)) as connection, suppress(TimeoutError):
        method, path, body, secret = request
        headers = headers_of(address) | {"Authorization": f"Bearer {secret}"}
        connection.request(method, path, None if body is None else json.dumps(body), headers)
        return connection.getresponse().status != 503
    return False


def figures():
    with tempfile.TemporaryDirectory() as name:
        with closing(DataFolder(Path(name) / ".bingo").open_table()) as table, table.together():
            world = World(table)
            world.restart(rate_limits=False)
            requests, bystander = list(requests_for(world)), Bystander(world)
        routes, refused, idle = len(requests), 0, defaultdict(list)
        with serving(Path(name), env=SETTINGS) as server:
            client = Client(server.url, headers_of("198.51.100.1"))
            for _ in range(6):
                for action, seconds in bystander.play(client):
                    idle[action].append(seconds)
        slowest, processes = dict.fromkeys(idle, (0, "")), multiprocessing.get_context("spawn")
        pipe, far_end = processes.Pipe()
        processes.Process(target=be_rude, args=(far_end,), daemon=True).start()
        with pipe:
            far_end.close()
            while requests:  # Starting another server is quicker than waiting for 120 slow writes.
                with serving(Path(name), env=SETTINGS) as server:
                    refused += beside_loops(server, bystander, requests, pipe, slowest)
    yield Figure("Routes looped", routes)
    yield Figure("The bystander's requests that were refused", refused, at_most=0)
    for action, (seconds, route) in slowest.items():
        allowed = max(TIMES_IDLE * median(idle[action]), FLOOR_SECONDS)
        yield Figure(f"{action} on an idle server, median", 1000 * median(idle[action]), "ms")
        yield Figure(f"  Its slowest, beside {route}", 1000 * seconds, "ms", at_most=round(1000 * allowed))
