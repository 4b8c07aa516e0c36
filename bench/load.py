"""64 clients play whole games on `bingo serve`, against the same clients making bare requests."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles

from bench.client import BARE_ROUTE, Client
from bench.figure import Figure
from tests.support.process import serving
from tests.support.world import filled, full_marks

CLIENTS, TURNS, SECONDS, BARE_SECONDS = 64, 3, 10, 3
MOST_GAMES = 80  # For a client in a turn, so that no group's 500 seats run out.
NO_LIMITS = {"BINGO_RATE_LIMITS": "off"}


def play(url, group_id, deadline):
    """Each game is 11 requests: issue, join a group, six marks, bingo, the page and the diploma."""
    client, cards = Client(url), []
    while time.monotonic() < deadline and len(cards) < MOST_GAMES:
        card = client.call("POST", "/api/cards", {})
        path, secret = f"/api/cards/{card['id']}", card["secret"]
        client.call(
            "POST", f"/api/groups/{group_id}/members", {"cardId": card["id"], "alias": card["id"]}, secret
        )
        for cell in filled(card):
            client.call("PATCH", path, {"marks": {cell: 1}}, secret)
        client.call("POST", f"{path}/complete", {"nick": card["id"]}, secret)
        client.call("GET", f"/v/{card['id']}")
        client.call("GET", f"/v/{card['id']}/diploma.png")
        cards.append(card)
    return client, cards


def bare_requests_a_second(url):
    started = time.monotonic()

    def ask(client):
        while time.monotonic() < started + BARE_SECONDS:
            client.call("GET", BARE_ROUTE)
        assert client.errors == 0
        return len(client.times)

    with ThreadPoolExecutor(CLIENTS) as threads:
        return sum(threads.map(ask, [Client(url) for _ in range(CLIENTS)])) / (time.monotonic() - started)


def found_group(client, name):
    card = client.call("POST", "/api/cards", {})
    body = {"name": name, "joinPolicy": "open", "publicBoard": True, "cardId": card["id"], "alias": "A"}
    return client.call("POST", "/api/groups", body, card["secret"])["id"]


class Players:
    """The clients' groups on a server, and all that they have played there."""

    def __init__(self, server):
        self.url, self.clients, self.cards, self.seconds = server.url, [], [], 0
        self.groups = [found_group(Client(self.url), f"Grupo {number}") for number in range(CLIENTS // 2)]

    def take_turn(self):
        """Returns the requests a second of this turn."""
        started, requests = time.monotonic(), 0
        with ThreadPoolExecutor(CLIENTS) as threads:
            turns = threads.map(lambda group: play(self.url, group, started + SECONDS), self.groups * 2)
            for client, cards in turns:
                self.clients.append(client)
                self.cards += cards
                requests += len(client.times)
        seconds = time.monotonic() - started
        self.seconds += seconds
        return requests / seconds

    @property
    def games_a_minute(self):
        return 60 * len(self.cards) / self.seconds


def audit(url, players):
    """How many games are lost or wrong, and how many groups have no winner."""
    auditor = Client(url)
    stored = [auditor.call("GET", f"/api/cards/{card['id']}") for card in players.cards]
    boards = [auditor.call("GET", f"/api/groups/{group}/standings") for group in players.groups]
    seated = {member["alias"] for board in boards for member in board["members"] if member["completedAt"]}
    kept = [each for each in stored if each.get("sungMarks") and each["sungMarks"] == full_marks(each)]
    lost = len(players.cards) - sum(each["nick"] == each["id"] and each["id"] in seated for each in kept)
    return lost, sum(not board["winnerAlias"] for board in boards)


def figures():
    with tempfile.TemporaryDirectory() as folder:
        with serving(Path(folder), env=NO_LIMITS) as server:
            players = Players(server)
            # Each pair runs back to back, so a change in the machine's speed weighs on both alike.
            pairs = [(bare_requests_a_second(server.url), players.take_turn()) for _ in range(TURNS)]
        with serving(Path(folder), env=NO_LIMITS) as server:
            lost, unwon = audit(server.url, players)

    times = [seconds * 1000 for client in players.clients for seconds in client.times]
    yield Figure("Whole games a minute", players.games_a_minute)
    yield Figure("Their requests a second", len(times) / players.seconds)
    yield Figure("Bare requests a second", median(bare for bare, _ in pairs))
    yield Figure(
        "Their rate against the bare one", median(own / bare for bare, own in pairs), "×", at_least=0.2
    )
    yield Figure("Median reply", median(times), "ms")
    yield Figure("99th percentile", quantiles(times, n=100)[-1], "ms")
    yield Figure("Errors", sum(client.errors for client in players.clients), at_most=0)
    yield Figure("Games lost or wrong after kill -9", lost, at_most=0)
    yield Figure("Groups without a winner", unwon, at_most=0)
