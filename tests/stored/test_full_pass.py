"""The pass that rewrites a whole table: killed, repeated, raced, and run by each command that should."""

from itertools import count

import pytest

from bingo.errors import Unavailable
from bingo.store.data_folder import DataFolder
from bingo.store.migrations import full_pass
from bingo.store.migrations.upgrades import is_old
from bingo.store.table import Delete
from tests.support.formats import (
    BOTH_FORMATS,
    assert_replies_as_held,
    copied_database,
    fill,
    held_by_users,
    world_as_it_was,
)
from tests.support.games import Organiser
from tests.support.process import serving
from tests.support.tables import outage
from tests.support.world import SECRET, ok

HELD = held_by_users(BOTH_FORMATS)


def run_pass(world):
    return full_pass.migrate(world.table, world.ctx.keys)


def afresh(table):
    """The snapshot's records, and no others."""
    for item in list(table.scan()):
        table.commit([Delete(item.key, item.version)])
    return world_as_it_was(BOTH_FORMATS, fill(table, BOTH_FORMATS))


def old_records(table):
    return [item.key for item in table.scan() if is_old(item)]


@pytest.mark.parametrize("when", ["before", "after"])
def test_killed_at_any_store_call_it_leaves_the_data_whole_and_ends_the_same_when_run_again(
    sqlite_table, when
):
    """The failure is put in above the adapter, so one store shows it for both."""
    world = afresh(sqlite_table)
    run_pass(world)
    finished = world.items()
    assert old_records(sqlite_table) == []
    for step in count():
        world = afresh(sqlite_table)
        getattr(world.table, when)("any", outage, skip=step)
        try:
            run_pass(world)
        except Unavailable:
            assert_replies_as_held(world, BOTH_FORMATS)
            run_pass(world)
            assert world.items() == finished
        else:
            assert step > 20
            return


@pytest.mark.parametrize("commits_before", [0, 1])
def test_what_is_played_during_the_pass_is_kept(table, commits_before):
    world = afresh(table)
    hosts = [Organiser(world, game) for game in HELD["games"].values()]
    world.table.before("commit", lambda: [host.next_round() for host in hosts], skip=commits_before)
    rounds = [host.game()["round"] + 1 for host in hosts]
    wins = [host.wins() for host in hosts]
    run_pass(world)
    assert ([host.game()["round"] for host in hosts], [host.wins() for host in hosts]) == (rounds, wins)
    assert old_records(table) == []


def test_once_it_has_finished_it_costs_one_read(table):
    world = afresh(table)
    assert run_pass(world) > 0
    world.table.calls.clear()
    assert (run_pass(world), world.table.calls) == (0, ["get"])


def test_serve_runs_it(tmp_path):
    table = copied_database(BOTH_FORMATS, tmp_path)
    assert old_records(table)
    with serving(tmp_path, "--data", ".", env={"BINGO_SECRET": SECRET}):
        assert old_records(table) == []


def test_tidy_runs_it_and_says_how_much_it_changed(admin, tmp_path):
    table = copied_database(BOTH_FORMATS, tmp_path)
    old = len(old_records(table))
    first, second = (admin("--data", ".", "tidy").out for _ in range(2))
    assert (int(first.split()[1]) > old, second, old_records(table)) == (True, "Updated 0 records.\n", [])


def test_an_import_runs_it_in_a_store_that_was_up_to_date_and_can_be_repeated(admin, tmp_path):
    table = DataFolder(tmp_path / ".bingo").open_table()
    world = world_as_it_was(BOTH_FORMATS, table)
    run_pass(world)
    card = world.issue()
    exported = (BOTH_FORMATS / "export.jsonl").read_bytes()
    assert (admin("import", stdin=exported).status, old_records(table)) == (0, [])
    imported = world.items()
    assert (admin("import", stdin=exported).status, world.items()) == (0, imported)
    ok(world.get(f"/api/cards/{card['id']}"))
