"""What released versions stored, from tests/stored/snapshots. Those files never change."""

import json
import shutil
from datetime import datetime
from pathlib import Path

from bingo.admin.kinds import KINDS
from bingo.common.keys import Keys
from bingo.store import export
from bingo.store.data_folder import DataFolder
from bingo.store.table import Put
from tests.support.groups import with_cards
from tests.support.world import World, ok

SNAPSHOTS = sorted(path.parent for path in Path(__file__).parents[1].glob("stored/snapshots/*/held.json"))
BOTH_FORMATS = SNAPSHOTS[0].with_name("formats-1-and-2")
assert BOTH_FORMATS in SNAPSHOTS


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


def fill(table, snapshot):
    """Stores the snapshot's records as they are, with no migration."""
    _, items = export.read_export((snapshot / "export.jsonl").read_bytes().splitlines(), KINDS)
    export.commit_all(table, (Put(item, None) for _, item in items))
    return table


def assert_replies_as_held(world, snapshot):
    for asked in held_by_users(snapshot)["replies"]:
        reply = ok(world.get(asked["path"], secret=asked["secret"]))
        if "members" in reply and "you" not in asked["reply"]:  # It had the ids of other members' cards.
            reply = with_cards(world, reply) | {"heirCardId": asked["reply"].get("heirCardId")}
        expected = asked["reply"] if asked["secret"] else _without_unvetted_name(asked["reply"])
        assert _without_additions(reply, expected) == expected, asked["path"]


def _without_unvetted_name(reply):
    """The organiser never let this guest's name through, so only the organiser's replies still have it."""
    return json.loads(json.dumps(reply).replace('"player": "Invitada"', '"player": null'))


def _without_additions(now, then):
    """A reply may gain fields."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: _without_additions(value, then[name]) for name, value in now.items() if name in then}
    if isinstance(now, list) and isinstance(then, list):
        return [_without_additions(*pair) for pair in zip(now, then, strict=True)]
    return now
