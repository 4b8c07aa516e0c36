"""The CPU time of an organiser's requests in round 200 and in round 1, by turns, under the same noise."""

import tempfile
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import median

from werkzeug.test import Client

from bench.figure import Figure
from bingo.store.sqlite import SqliteTable
from tests.support.games import Organiser, squares
from tests.support.world import World, ok

LATE_ROUND, SAMPLES = 200, 60


def play_round(organiser, card, number, spent):
    """As the page does it: balls, a check and a new round, each followed by a reading from that round on."""
    client, key = Client(organiser.world.app), {"Authorization": f"Bearer {organiser.secret}"}
    revision = (number - 1) * 3

    def send(name, method, tail, body=None):
        started = time.process_time()
        for verb, path, json in ((method, tail, body), ("GET", "", None)):
            reply = client.open(
                f"{organiser.path}{path}?fromRound={number}", method=verb, json=json, headers=key
            )
            assert reply.status_code < 300, reply.text
        spent[name].append(time.process_time() - started)

    send("Opening", "PUT", "/calls", {"calls": squares(card)[:5], "revision": revision})
    send("A call", "PUT", "/calls", {"calls": squares(card), "revision": revision + 1})
    send("A check", "POST", "/check", {"label": card["label"], "prize": "bingo", "requestId": str(number)})
    send("A new round", "POST", "/rounds", {"revision": revision + 2})


def figures():
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(SqliteTable(Path(folder) / "night.sqlite3")) as table,
    ):
        world = World(table)
        world.restart(rate_limits=False)
        long = Organiser(world)
        card = long.cards(150)[0]
        for number in range(1, LATE_ROUND):
            play_round(long, card, number, defaultdict(list))
        first, late, whole = defaultdict(list), defaultdict(list), defaultdict(list)
        for sample in range(SAMPLES):
            fresh = Organiser(world)
            play_round(fresh, fresh.cards(150)[0], 1, first)
            play_round(long, card, LATE_ROUND + sample, late)
            for name, organiser in (("first", fresh), ("late", long)):
                started = time.process_time()
                ok(Client(world.app).get(organiser.path))
                whole[name].append(time.process_time() - started)
    for name in ("A call", "A check", "A new round"):
        yield Figure(f"{name}, in round 1", median(first[name]) * 1000, "ms")
        yield Figure(
            f"{name}, from round {LATE_ROUND} on", median(late[name]) / median(first[name]), "×", at_most=1.2
        )
    yield Figure("Reading the whole game, by then", median(whole["late"]) / median(whole["first"]), "×")
