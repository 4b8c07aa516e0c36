"""64 clients play whole games against `bingo serve` for a minute, and as long against the first release's."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles

from tests.bench.client import Client
from tests.bench.figure import Figure
from tests.support import release
from tests.support.process import serving
from tests.support.world import filled, full_marks

CLIENTS, SECONDS, MOST_GAMES = 64, 30, 1000
NO_LIMITS = {"BINGO_RATE_LIMITS": "off"}


def play(url, group_id, deadline):
    """Each game is 11 requests: issue, join a group, six marks, bingo, the page and the diploma."""
    client, cards = Client(url), []
    while time.monotonic() < deadline and len(cards) < MOST_GAMES:
        card = client.call("POST", "/api/cards", {})
        path, secret = f"/api/cards/{card['id']}", card["secret"]
        client.call("POST", f"/api/groups/{group_id}/members", {"cardId": card["id"], "alias": "A"}, secret)
        for cell in filled(card):
            client.call("PATCH", path, {"marks": {cell: 1}}, secret)
        client.call("POST", f"{path}/complete", {"nick": card["id"]}, secret)
        client.call("GET", f"/v/{card['id']}")
        client.call("GET", f"/v/{card['id']}/diploma.png")
        cards.append(card)
    return client, cards


def found_group(client, name):
    card = client.call("POST", "/api/cards", {})
    body = {"name": name, "joinPolicy": "open", "publicBoard": True, "cardId": card["id"], "alias": "A"}
    return client.call("POST", "/api/groups", body, card["secret"])["id"]


class Side:
    """A server with its groups, and all that has been played against it."""

    def __init__(self, server):
        self.url, self.clients, self.cards, self.seconds = server.url, [], [], 0
        self.groups = [found_group(Client(self.url), f"Grupo {number}") for number in range(CLIENTS // 2)]

    def take_turn(self):
        started = time.monotonic()
        with ThreadPoolExecutor(CLIENTS) as threads:
            turns = threads.map(lambda group: play(self.url, group, started + SECONDS), self.groups * 2)
            for client, cards in turns:
                self.clients.append(client)
                self.cards += cards
        self.seconds += time.monotonic() - started

    @property
    def games_a_minute(self):
        return 60 * len(self.cards) / self.seconds


def audit(url, side):
    """How many games are lost or wrong, and how many groups have no winner."""
    auditor = Client(url)
    stored = [auditor.call("GET", f"/api/cards/{card['id']}") for card in side.cards]
    boards = [auditor.call("GET", f"/api/groups/{group}/standings") for group in side.groups]
    seated = {member["cardId"] for board in boards for member in board["members"] if member["completedAt"]}
    kept = [each for each in stored if each.get("sungMarks") and each["sungMarks"] == full_marks(each)]
    lost = len(side.cards) - sum(each["nick"] == each["id"] and each["id"] in seated for each in kept)
    return lost, sum(not board["winnerCardId"] for board in boards)


def figures():
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as elsewhere:
        released = release.install(Path(elsewhere))
        with (
            serving(Path(folder), env=NO_LIMITS) as server,
            serving(Path(elsewhere), env=NO_LIMITS, command=released) as old_server,
        ):
            ours, baseline = Side(server), Side(old_server)
            for side in (ours, baseline, baseline, ours):  # So that a drift in speed weighs on both alike.
                side.take_turn()
        with serving(Path(folder)) as server:
            lost, unwon = audit(server.url, ours)

    times = [seconds * 1000 for client in ours.clients for seconds in client.times]
    yield Figure("Whole games a minute", ours.games_a_minute)
    yield Figure(f"The same at commit {release.COMMIT}", baseline.games_a_minute)
    yield Figure("Against that commit", ours.games_a_minute / baseline.games_a_minute, "×", at_least=1.5)
    yield Figure("Requests a second", len(times) / ours.seconds)
    yield Figure("Median reply", median(times), "ms")
    yield Figure("99th percentile", quantiles(times, n=100)[-1], "ms")
    yield Figure("Errors", sum(client.errors for client in ours.clients), at_most=0)
    yield Figure("Games lost or wrong after kill -9", lost, at_most=0)
    yield Figure("Groups without a winner", unwon, at_most=0)
