"""The barometer: the daily function over a million cards, and requests to `bingo serve` while it counts."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, quantiles

from msgspec.structs import replace
from werkzeug import Request, Response

from bench.client import Client
from bench.figure import Figure
from bench.units import size_of
from bingo.common.ids import base32
from bingo.store import dynamo
from bingo.store.data_folder import DataFolder
from bingo.store.records import put
from bingo.store.sqlite import SqliteTable
from tests.deploy.loopback import served
from tests.deploy.template import Resolved
from tests.support.barometer import played_cards
from tests.support.process import serving
from tests.support.world import SECRET, World, filled

ON_AWS, SERVED = 1_000_000, 200_000
PAGE_BYTES, SECONDS_A_PAGE = 2**20, 0.2  # DynamoDB's page, and a guess at its latency, on the slow side.
SETTINGS = {"BINGO_SECRET": SECRET, "BINGO_RATE_LIMITS": "off"}
_RUN = """
import importlib, resource, sys
module, _, name = sys.argv[1].rpartition(".")
getattr(importlib.import_module(module), name)({}, None)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))
"""


class ScannedTable:
    """DynamoDB over HTTP, with the same page of cards over and over. It answers at once, and counts pages."""

    def __init__(self, cards):
        items = [put(card).item for card in cards]
        self._per_page = int(PAGE_BYTES / mean(map(size_of, items)))
        self._items = [dynamo._attributes(item) for item in islice(cycle(items), self._per_page)]
        self._page = cache(self._page)
        self.pages = 0

    @Request.application
    def __call__(self, request):
        if not request.headers["X-Amz-Target"].endswith(".Scan"):
            return Response('{"Items": []}')
        asked = json.loads(request.get_data())
        names = asked.get("ExpressionAttributeNames", {})
        wanted = tuple(names.get(each, each) for each in asked["ProjectionExpression"].split(", "))
        left = ON_AWS - self.pages * self._per_page
        self.pages += 1
        return Response(self._page(wanted, min(left, self._per_page), left > self._per_page))

    def _page(self, wanted, count, has_more):
        items = [{name: item[name] for name in wanted} for item in self._items[:count]]
        more = {"LastEvaluatedKey": {name: self._items[-1][name] for name in ("pk", "sk")}}
        return json.dumps({"Items": items} | (more if has_more else {}), ensure_ascii=False).encode()


def on_aws(cards):
    function, table = Resolved()["BarometerFunction"], ScannedTable(cards)
    with served(table) as url:
        started = time.monotonic()
        # Through a shell, since a child's peak memory starts from that of the process that made it.
        command = ["sh", "-c", '"$@"; exit $?', "sh", sys.executable, "-c", _RUN, function["Handler"]]
        settings = os.environ | {"AWS_ENDPOINT_URL": url, "BINGO_TABLE": "bingo"}
        result = subprocess.run(command, env=settings, capture_output=True, text=True, check=True)
        seconds = time.monotonic() - started
    assert json.loads(result.stderr)["cards"] == ON_AWS
    yield Figure(
        f"The daily function's peak memory, over {ON_AWS:,} cards", float(result.stdout), "MB", at_most=200
    )
    yield Figure("Its time, with a table that answers at once", seconds, "s")
    seconds += table.pages * SECONDS_A_PAGE
    name = f"With {1000 * SECONDS_A_PAGE:g} ms for each of its {table.pages} pages"
    yield Figure(name, seconds, "s", at_most=function["Timeout"] / 2)


def stock(folder, cards):
    with closing(DataFolder(folder / ".bingo").open_table()) as table, table.together():
        for number, card in enumerate(islice(cycle(cards), SERVED)):
            table.commit([put(replace(card, id=base32(number.to_bytes(5))))])


def while_serving(cards):
    """Requests alternate between a server that is counting and an empty one, so both meet the same noise."""
    with ExitStack() as stack:
        empty, full = (Path(stack.enter_context(tempfile.TemporaryDirectory())) for _ in range(2))
        stock(full, cards)
        servers = [stack.enter_context(serving(folder, env=SETTINGS)) for folder in (empty, full)]
        idle, counting = clients = [Client(server.url) for server in servers]
        watcher, started = Client(servers[1].url), time.monotonic()
        while not (found := watcher.call("GET", "/api/barometer"))["at"]:
            for client in random.sample(clients, 2):
                card = client.call("POST", "/api/cards", {})
                client.call(
                    "PATCH", f"/api/cards/{card['id']}", {"marks": {filled(card)[0]: 1}}, card["secret"]
                )
        assert (found["cards"] >= SERVED, idle.errors, counting.errors) == (True, 0, 0)
        yield Figure(f"`bingo serve` counts {SERVED:,} in", time.monotonic() - started, "s")
        yield Figure(
            "A write meanwhile, against an idle server: mean",
            mean(counting.times) / mean(idle.times),
            "×",
            at_most=1.5,
        )
        slow, usual = (quantiles(client.times, n=100)[-1] for client in (counting, idle))
        yield Figure("The 99th percentile", slow / usual, "×", at_most=2)
        yield Figure("The slowest", 1000 * max(counting.times), "ms")


def figures():
    cards = list(played_cards(World(SqliteTable(Path(":memory:"))), 1000))
    yield from on_aws(cards)
    yield from while_serving(cards)
