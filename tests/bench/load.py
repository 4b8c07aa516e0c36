"""64 clients play whole games against `bingo serve` for a minute, on loopback."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles

from tests.bench.client import Client
from tests.bench.figure import Figure
from tests.support.process import serving
from tests.support.world import filled, full_marks

CLIENTS, SECONDS, MOST_GAMES = 64, 60, 1000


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


def figures():
    with tempfile.TemporaryDirectory() as folder:
        with (
            serving(Path(folder), env={"BINGO_RATE_LIMITS": "off"}) as server,
            ThreadPoolExecutor(CLIENTS) as threads,
        ):
            groups = [found_group(Client(server.url), f"Grupo {number}") for number in range(CLIENTS // 2)]
            started = time.monotonic()
            results = list(threads.map(lambda group: play(server.url, group, started + SECONDS), groups * 2))
            elapsed = time.monotonic() - started
        with serving(Path(folder)) as server:
            auditor, cards = Client(server.url), [card for _, played in results for card in played]
            stored = [auditor.call("GET", f"/api/cards/{card['id']}") for card in cards]
            boards = [auditor.call("GET", f"/api/groups/{group}/standings") for group in groups]

    seated = {member["cardId"] for board in boards for member in board["members"] if member["completedAt"]}
    kept = [each for each in stored if each.get("sungMarks") and each["sungMarks"] == full_marks(each)]
    lost = len(cards) - sum(each["nick"] == each["id"] and each["id"] in seated for each in kept)
    times = [seconds * 1000 for client, _ in results for seconds in client.times]
    yield Figure("Whole games played", len(cards))
    yield Figure("Requests a second", len(times) / elapsed)
    yield Figure("Median reply", median(times), "ms")
    yield Figure("99th percentile", quantiles(times, n=100)[-1], "ms")
    yield Figure("Errors", sum(client.errors for client, _ in results), at_most=0)
    yield Figure("Games lost or wrong after kill -9", lost, at_most=0)
    yield Figure("Groups without a winner", sum(not board["winnerCardId"] for board in boards), at_most=0)
