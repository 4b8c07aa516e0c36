"""The thread that `bingo serve` counts on."""

import json
import logging
import signal
import threading
from contextlib import closing
from itertools import repeat

from bingo.server import hourly
from bingo.store.data_folder import DataFolder
from tests.support.barometer import seed, store_cards
from tests.support.process import serving
from tests.support.tables import outage
from tests.support.world import SECRET, World, ok


def test_a_server_counts_when_it_starts_and_still_stops_when_told(tmp_path):
    with closing(DataFolder(tmp_path / ".bingo").open_table()) as table:
        seed(World(table), 120)
    with serving(tmp_path, env={"BINGO_SECRET": SECRET}) as server:
        server.wait_for(lambda: server.call("GET", "/api/barometer")[1]["cards"] == 120)
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(30) == 0


def test_a_count_that_fails_is_logged_and_the_next_hour_has_another(local_world, monkeypatch, caplog):
    world, stored = local_world, threading.Event()
    monkeypatch.setattr(hourly, "EVERY_SECONDS", 0.01)
    monkeypatch.setattr(logging.getLogger("bingo"), "handlers", [caplog.handler])
    store_cards(world, 1, picnic=1)
    world.table.before("skim", outage)
    world.table.after("commit", stored.set)
    with caplog.at_level(logging.INFO, "bingo"), hourly.barometer_kept(world.ctx):
        assert stored.wait(30)
    assert json.loads(caplog.messages[0])["during"] == "barometer"
    assert ok(world.get("/api/barometer"))["cards"] == 1


def test_stopping_abandons_a_count_and_stores_none_of_it(local_world, monkeypatch):
    world, started = local_world, threading.Event()
    store_cards(world, 1, picnic=1)
    [card] = world.table.skim("card#")
    monkeypatch.setattr(world.table.real, "skim", lambda _: repeat(card))  # It would never end.
    world.table.after("skim", started.set)
    with hourly.barometer_kept(world.ctx):
        assert started.wait(30)
    assert ok(world.get("/api/barometer"))["at"] is None
