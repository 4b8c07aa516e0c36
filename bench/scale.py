"""A server with 100,000 cards against one with 1,000. Requests alternate, so both meet the same noise."""

import random
import subprocess
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from bench.client import Client
from bench.figure import Figure
from bingo.cards import service as cards
from bingo.cards.model import card_secret
from bingo.context import new_id
from bingo.store.data_folder import DataFolder
from bingo.store.records import put
from bingo.store.table import MAX_CHANGES
from tests.support.process import serving
from tests.support.world import SECRET, World, full_marks

SMALL, LARGE, ROUNDS = 1000, 100_000, 500
SETTINGS = {"BINGO_SECRET": SECRET, "BINGO_RATE_LIMITS": "off"}


def stock(folder, count):
    """Fills a store, and returns the id, secret and a markable cell of cards from all over it."""
    with closing(DataFolder(folder / ".bingo").open_table()) as table:
        ctx = World(table).ctx
        pattern = cards.issue(ctx, cards.lay_out(ctx, None))
        stored = [replace(pattern, id=card_id, version=None) for card_id in {new_id() for _ in range(count)}]
        for start in range(0, len(stored), MAX_CHANGES):
            ctx.store.commit(*map(put, stored[start : start + MAX_CHANGES]))
    cell = next(index for index, each in enumerate(pattern.cells) if each)
    return [(card.id, card_secret(ctx, card), cell) for card in random.sample(stored, ROUNDS)]


def diploma_seconds(client):
    card = client.call("POST", "/api/cards", {})
    bingo = {"marks": full_marks(card), "nick": "Begoña Agüero"}
    client.call("POST", f"/api/cards/{card['id']}/complete", bingo, card["secret"])
    for _ in range(50):
        assert client.call("GET", f"/v/{card['id']}/diploma.png").startswith(b"\x89PNG")
    return median(client.times[-50:])


def resident_mb(server):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)])) / 1024


def figures():
    with ExitStack() as stack:
        sides = []
        for count in (SMALL, LARGE):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            sample = stock(folder, count)
            server = stack.enter_context(serving(folder, env=SETTINGS))
            sides.append((server, Client(server.url), sample))
        for turn in range(ROUNDS):
            for _, client, sample in random.sample(sides, 2):
                card_id, secret, cell = sample[turn]
                client.call("POST", "/api/cards", {})
                client.call("PATCH", f"/api/cards/{card_id}", {"marks": {cell: 1}}, secret)
                client.call("GET", f"/v/{sample[-turn][0]}")
        (small_server, small, _), (large_server, large, _) = sides
        assert small.errors == large.errors == 0
        for offset, name in enumerate(("Issue", "Mark", "Verify")):
            before, after = median(small.times[offset::3]), median(large.times[offset::3])
            yield Figure(f"{name}, with {SMALL:,} cards", before * 1000, "ms")
            yield Figure(f"{name}, with {LARGE:,}", after / before, "×", at_most=1.2)
        yield Figure(f"Memory, with {SMALL:,} cards", resident_mb(small_server), "MB")
        yield Figure(
            f"Memory, with {LARGE:,}", resident_mb(large_server) / resident_mb(small_server), "×", at_most=1.1
        )
        verifying = median(small.times[2::3])
        yield Figure("A diploma, against verifying", diploma_seconds(small) / verifying, "×")
