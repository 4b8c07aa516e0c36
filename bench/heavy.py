"""A player marks cells while 50 password joins and 50 link previews reach `bingo serve` at once."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median

from bench.client import Client
from bench.figure import Figure
from bench.printing import peak_megabytes
from tests.support.process import serving
from tests.support.world import at_once, filled, full_marks

EACH = 50


def burst_for(client):
    """The requests. No two pictures are alike, and both kinds of card preview are there."""
    owner = client.call("POST", "/api/cards", {})
    seat = {"alias": "A", "password": "enchufe"}
    terms = {"name": "La sala", "joinPolicy": "password", "publicBoard": True, "cardId": owner["id"]}
    group = client.call("POST", "/api/groups", terms | seat, owner["secret"])
    for number in range(EACH):
        guest, shared = (client.call("POST", "/api/cards", {}) for _ in range(2))
        yield "POST", f"/api/groups/{group['id']}/members", seat | {"cardId": guest["id"]}, guest["secret"]
        if number % 2:
            sung = {"marks": full_marks(shared), "nick": f"Socia {number}"}
            client.call("POST", f"/api/cards/{shared['id']}/complete", sung, shared["secret"])
        yield "GET", f"/{'v' if number % 2 else 'c'}/{shared['id']}/preview.png"


def figures():
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as server:
        requests = list(burst_for(Client(server.url)))
        crowd, player = [Client(server.url) for _ in requests], Client(server.url)
        card = player.call("POST", "/api/cards", {})
        calls = [partial(client.call, *request) for client, request in zip(crowd, requests, strict=True)]
        with ThreadPoolExecutor(1) as thread:
            started, burst = time.monotonic(), thread.submit(at_once, calls)
            for mark in cycle((1, 2)):
                marks = {"marks": {filled(card)[0]: mark}}
                player.call("PATCH", f"/api/cards/{card['id']}", marks, card["secret"])
                if wait([burst], timeout=0.05).done:
                    break
            length = time.monotonic() - started
        burst.result()
        peak = peak_megabytes(server)
    waits = player.times[1:]
    yield Figure("The burst", length, "s")
    yield Figure("Requests refused", sum(client.errors for client in (*crowd, player)), at_most=0)
    yield Figure(f"A mark meanwhile, the median of {len(waits)}", 1000 * median(waits), "ms")
    yield Figure("The slowest mark, against the burst", 100 * max(waits) / length, "%", at_most=3)
    yield Figure("The server's peak memory", peak, "MB", at_most=200)
