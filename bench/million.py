"""A million records, 670,000 of them expired: importing them, and writing while they are being swept."""

import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from datetime import timedelta
from pathlib import Path
from statistics import mean

from msgspec.structs import replace

from bench.client import Client
from bench.figure import Figure
from bingo.cards import service as cards
from bingo.common.ids import base32
from bingo.store import export
from bingo.store.data_folder import DataFolder
from bingo.store.records import Store, put
from bingo.store.sqlite import SqliteTable
from bingo.store.sweeping import Sweeping
from tests.support.process import BINGO, serving
from tests.support.world import SECRET, World, filled

RECORDS, EXPIRED, ROUNDS = 1_000_000, 670_000, 1000
SETTINGS = {"BINGO_SECRET": SECRET}


def export_lines():
    """Cards in the order of their ids, as an export has them, with the expired ones all over."""
    ctx = World(SqliteTable(Path(":memory:"))).ctx
    card = cards.issue(ctx, cards.lay_out(ctx, None))

    def item(number):
        days = random.uniform(-400, -8) if number % 100 < 100 * EXPIRED // RECORDS else 30
        ends = card.created_at + timedelta(days=days)
        return put(replace(card, id=base32((number * 10**6).to_bytes(5)), expires_at=ends)).item

    return export.export_lines(map(item, range(RECORDS)), ctx.keys.fingerprint)


def import_megabytes(folder):
    command, options = [*BINGO, "admin", "import"], {"stdin": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    importer = subprocess.Popen(command, cwd=folder, env=os.environ | SETTINGS, **options)
    with importer.stdin:
        importer.stdin.writelines(export_lines())
    _, importer.returncode, usage = os.wait4(importer.pid, 0)
    assert importer.returncode == 0
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def records_in(folder):
    with closing(sqlite3.connect(DataFolder(folder / ".bingo").database)) as db:
        return db.execute("SELECT count(*) FROM items WHERE kind = 'card'").fetchone()[0]


def figures():
    with ExitStack() as stack:
        empty, full = (Path(stack.enter_context(tempfile.TemporaryDirectory())) for _ in range(2))
        started = time.monotonic()
        yield Figure("The peak memory of importing them", import_megabytes(full), "MB", at_most=200)
        yield Figure("Making the export and importing it", time.monotonic() - started, "s")
        with closing(DataFolder(full / ".bingo").open_table()) as table:
            now = World(table).clock()
            Store(table).save(Sweeping(noted=now, trusted=now))  # As after the server's first days.
        servers = [stack.enter_context(serving(folder, env=SETTINGS)) for folder in (full, empty)]
        clients = [Client(server.url) for server in servers]
        time.sleep(2)  # The sweeping starts.
        for _ in range(ROUNDS):
            for client in random.sample(clients, 2):
                card = client.call("POST", "/api/cards", {})
                client.call(
                    "PATCH", f"/api/cards/{card['id']}", {"marks": {filled(card)[0]: 1}}, card["secret"]
                )
        yield Figure("Writes refused", sum(client.errors for client in clients), at_most=0)
        yield Figure("Records swept meanwhile", RECORDS + ROUNDS - records_in(full), at_least=1)
        crowded, alone = (mean(client.times) for client in clients)
        yield Figure("A write on an empty store, mean", 1000 * alone, "ms")
        yield Figure("With the million", crowded / alone, "×", at_most=2)
        yield Figure("The slowest write with the million", 1000 * max(clients[0].times), "ms")
