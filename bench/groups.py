"""What a group's size does to the cost of playing in it, and what a busy group does to a stranger."""

import random
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.client import Client
from bench.figure import Figure
from bench.units import Meter
from bingo.store.data_folder import DataFolder
from bingo.store.sqlite import SqliteTable
from tests.support.big_groups import big_group, poll_path, poll_seconds
from tests.support.groups import join
from tests.support.process import serving
from tests.support.world import SECRET, World, filled, ok

MARK_SECONDS, MOST_MARKS, JOINS = 10, 3000, 20
CROWD_SECONDS, CONNECTIONS = 15, 25


def a_minute_of_play(members):
    """For polls, marks and joins: the units and the CPU of each, on average. Refreshes are included."""
    world = World(meter := Meter(SqliteTable(Path(":memory:"))))
    group, cards = big_group(world, members, public=False)
    cells, app = filled(cards[0]), world.app

    def timed(environ, start_response):
        started = time.process_time()
        try:
            return app(environ, start_response)
        finally:
            meter.used["cpu"] += time.process_time() - started

    def poll(card):
        return world.get(poll_path(group, card), secret=card["secret"])

    def mark(card):
        cell = random.choice(cells[1:])  # Nobody gets a bingo.
        marks[card["id"], cell] = (marks[card["id"], cell] + 1) % 3
        return world.mark(card, {cell: marks[card["id"], cell]})

    marks, spent = Counter(), defaultdict(Counter)
    requests = {
        "poll": [
            partial(poll, random.choice(cards)) for _ in range(round(60 * members / poll_seconds(members)))
        ],
        "mark": [
            partial(mark, random.choice(cards)) for _ in range(min(MOST_MARKS, 60 * members // MARK_SECONDS))
        ],
        "join": [partial(join, world, group, world.issue()) for _ in range(JOINS)],
    }
    due = [(random.uniform(0, 60), kind, request) for kind, each in requests.items() for request in each]
    world.app, began = timed, world.clock()
    for second, kind, request in sorted(due, key=lambda each: each[0]):
        world.clock.time = began + timedelta(milliseconds=round(1000 * second))
        meter.used = spent[kind]
        ok(request())
    return {
        kind: {name: used / len(requests[kind]) for name, used in spent[kind].items()} for kind in requests
    }


def units(spent):
    return spent["reads"] + spent.get("writes", 0)


def as_the_group_grows():
    small, middling, large = map(a_minute_of_play, (100, 500, 5000))
    for kind in small:
        yield Figure(f"A {kind} with 100 members", units(small[kind]), "units")
        yield Figure("With 5,000, against that", units(large[kind]) / units(small[kind]), "×", at_most=2)
        yield Figure("Its CPU, likewise", large[kind]["cpu"] / small[kind]["cpu"], "×", at_most=2)
    yield Figure("A poll with 500 members", middling["poll"]["reads"], "read units", at_most=4)


def play_in_turn(url, group, cards):
    """These members share a connection, and keep to their pace. Returns how many requests were answered."""
    client, began = Client(url), time.monotonic()
    due = [
        (second, is_mark, card)
        for card in cards
        for is_mark, pace in ((False, 3), (True, MARK_SECONDS))
        for start in [random.uniform(0, pace)]
        for second in (start + pace * turn for turn in range(CROWD_SECONDS))
        if second < CROWD_SECONDS
    ]
    for second, is_mark, card in sorted(due, key=lambda each: each[0]):
        time.sleep(max(0, began + second - time.monotonic()))
        if is_mark:
            marks = {random.choice(filled(card)[1:]): random.choice((1, 2))}
            client.call("PATCH", f"/api/cards/{card['id']}", {"marks": marks}, card["secret"])
        else:
            client.call("GET", poll_path(group, card), secret=card["secret"])
    assert client.errors == 0
    return len(due)


def crowd(url, group, cards):
    started = time.monotonic()
    with ThreadPoolExecutor(CONNECTIONS) as threads:
        shares = [cards[first::CONNECTIONS] for first in range(CONNECTIONS)]
        return sum(threads.map(partial(play_in_turn, url, group), shares)) / (time.monotonic() - started)


def strangers_time(url, card, seconds):
    client, deadline = Client(url), time.monotonic() + seconds
    while time.monotonic() < deadline:
        client.call("GET", f"/v/{card['id']}")
        time.sleep(0.02)
    assert client.errors == 0
    return median(client.times)


def beside_a_busy_group():
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1) as elsewhere:
        with closing(DataFolder(Path(folder) / ".bingo").open_table()) as table:
            world = World(table)
            (group, cards), stranger = big_group(world, 500, public=False), world.issue()
        with serving(Path(folder), env={"BINGO_SECRET": SECRET}) as server:
            idle = strangers_time(server.url, stranger, 3)
            playing = elsewhere.submit(crowd, server.url, group, cards)
            time.sleep(1)
            busy = strangers_time(server.url, stranger, CROWD_SECONDS - 2)
            yield Figure("500 members' requests a second, on bingo serve", playing.result(), at_least=200)
    yield Figure("A stranger's request meanwhile, against an idle server", busy / idle, "×", at_most=5)


def figures():
    yield from as_the_group_grows()
    yield from beside_a_busy_group()
