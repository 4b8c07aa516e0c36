"""What earlier releases stored, from tests/formats. Those files never change: a new format adds a folder."""

import json
import shutil
from datetime import datetime
from pathlib import Path

from bingo.commands.data_folder import DataFolder
from bingo.rules.keys import Keys
from tests.support.world import World

SNAPSHOTS = sorted(path.parent for path in Path(__file__).parents[1].glob("formats/*/held.json"))
assert SNAPSHOTS


def held_by_users(snapshot):
    """The links, keys and paper that people kept, and what the API told them at the time."""
    return json.loads((snapshot / "held.json").read_text(encoding="utf-8"))


def copied_database(snapshot, folder):
    shutil.copy(snapshot / "bingo.sqlite3", folder)
    return DataFolder(folder).open_table()


def world_as_it_was(snapshot, table, *site):
    held, world = held_by_users(snapshot), World(table, *site)
    world.clock.time = datetime.fromisoformat(held["madeAt"])
    world.restart(keys=Keys(held["serverSecret"]))
    return world
