"""A stream's audience arrives, and hundreds win on one ball, on the model of Lambda and DynamoDB."""

import random
import time
from collections import Counter
from functools import partial
from statistics import quantiles
from unittest.mock import patch

from greenlet import getcurrent

from bench.figure import Figure
from bench.modelled import Model
from bingo.games.service import results
from tests.support.games import Organiser, phrases, squares
from tests.support.guests import Guest, ask_for_ticket

GUESTS, ARRIVING_SECONDS = 5000, 60
WINNERS, SHOUTING_SECONDS = 300, 3
PACE, POLLS_TIMED = 1.5, 300


def exactly(name, value, wanted):
    return Figure(name, value, at_least=wanted, at_most=wanted)


class Night:
    """The organiser's device and CloudFront, at work until the guests have done."""

    def __init__(self, **game):
        self.model = Model()
        self.world = self.model.world
        self.host = Organiser(self.world, **game)
        self.statuses, self.busy = Counter(), 0

    def play(self, guests, seconds):
        def visit(guest):
            guest()
            self.busy -= 1

        self.busy = len(guests)
        for guest in guests:
            self.model.start(partial(visit, guest), after=random.uniform(0, seconds))
        for follower in (self.follow, self.call, self.fetch_live):
            self.model.start(follower)
        # Each request may meet a new Lambda, which remembers no results.
        with patch.object(results, "of_edition", results.of_edition.__wrapped__):
            self.model.run()
        return sum(count for status, count in self.statuses.items() if status >= 400)

    def send(self, method, tail, body=None):
        reply = self.host.send(method, tail, body)
        self.statuses[reply.status_code] += 1
        return reply.json

    def follow(self):
        since = ""
        while self.busy:
            self.send("GET", "?fromRound=2")
            if taken := [each["takenAt"] for each in self.send("GET", f"/tickets{since}").get("tickets", ())]:
                since = f"?since={max(taken)}"
            time.sleep(PACE)

    def call(self):
        game = self.send("GET", "")
        while self.busy and "calls" in game:
            time.sleep(2 * PACE)
            left = [each["number"] for each in game["situations"] if each["number"] not in game["calls"]]
            body = {"calls": game["calls"] + left[:1], "revision": game["revision"]}
            game = self.send("PUT", "/calls?fromRound=2", body)

    def fetch_live(self):
        while self.busy:
            self.world.get(f"{self.host.path}/live")
            time.sleep(0.5)


def arriving():
    night, waits, hands, calls = Night(phones=GUESTS, shape="4x4"), [], set(), Counter()
    asking = set()

    def guest(number):
        night.world.get(f"{night.host.path}?fromRound=500")
        began = night.model.seconds
        asking.add(getcurrent())
        for pause in (1, 2, 4, 8, 15):  # As the page sends it again.
            if (reply := ask_for_ticket(night.host, requestId=f"{number:016}")).status_code == 201:
                hands.add(frozenset(squares(reply.json)))
                waits.append(night.model.seconds - began)
                break
            time.sleep(max(pause, int(reply.headers.get("Retry-After", 0))))
        asking.remove(getcurrent())

    def counted(method):
        def call(*arguments, **named):
            calls[getcurrent() in asking] += 1
            return method(*arguments, **named)

        return call

    for name in ("get", "list", "commit", "bump"):
        setattr(night.model.table, name, counted(getattr(night.model.table, name)))
    failed = night.play([partial(guest, number) for number in range(GUESTS)], ARRIVING_SECONDS)
    yield exactly(f"Different cards given to {GUESTS:,} guests on one address", len(hands), GUESTS)
    yield Figure("Until 95% of them have it", quantiles(waits, n=20)[-1], "s", at_most=2)
    yield Figure("Store calls a ticket", calls[True] / GUESTS, at_most=8)
    yield exactly("The organiser's requests that fail", failed, 0)


def idle_poll(night):
    """Its read units and its CPU time."""
    ask = partial(night.world.get, f"{night.host.path}?fromRound=2", secret=night.host.secret)
    known, used = {"If-None-Match": ask().headers["ETag"]}, night.model.table.used
    before = used["reads"]
    night.model.start(partial(ask, headers=known))
    night.model.run()
    began = time.process_time()
    assert {ask(headers=known).status_code for _ in range(POLLS_TIMED)} == {304}
    return used["reads"] - before, time.process_time() - began


def tying():
    """Every card that has square 1 completes its bingo on it."""
    night, winners = Night(phones=10 * WINNERS, situations=phrases(30), prizes=["bingo"]), []
    while len(winners) < WINNERS:
        if 1 in (guest := Guest(night.host)).card["cells"]:
            winners.append(guest)
    night.host.call(list(range(30, 0, -1)))
    before = idle_poll(night)
    failed = night.play([partial(guest.shout, "bingo") for guest in winners], SHOUTING_SECONDS)
    yield exactly(
        f"Wins that stand, of {WINNERS} shouts in {SHOUTING_SECONDS} s", len(night.host.wins()), WINNERS
    )
    yield exactly("The organiser's requests that fail", failed, 0)
    for name, none, tied in zip(("read units", "CPU time"), before, idle_poll(night), strict=True):
        yield Figure(f"The organiser's idle poll against no wins, in {name}", tied / none, "×", at_most=2)


def figures():
    yield from arriving()
    yield from tying()
