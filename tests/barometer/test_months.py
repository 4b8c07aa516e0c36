"""The last barometer of each month, through wrong clocks, exports and imports."""

from datetime import datetime

import pytest

from bingo.store.data_folder import DataFolder
from bingo.store.table import Delete
from tests.support.barometer import store_cards, work_out
from tests.support.world import World, ok, refusal


def count_at(world, moment, new_cards=0):
    world.clock.time = datetime.fromisoformat(f"{moment}Z")
    store_cards(world, new_cards, picnic=1)
    work_out(world)


def month(world, name):
    return ok(world.get(f"/api/barometer?month={name}"))


def test_a_month_ends_at_madrids_midnight_and_keeps_its_last_count_for_good(world):
    count_at(world, "2027-03-20T10:00", 20)
    count_at(world, "2027-03-31T21:59", 1)
    count_at(world, "2027-03-31T22:00", 1)
    assert [month(world, name)["cards"] for name in ("2027-03", "2027-04")] == [21, 22]
    count_at(world, "2037-01-01T10:00")
    world.run_ttl()
    latest = world.get("/api/barometer")
    assert (latest.json["cards"], latest.json["months"]) == (0, ["2027-04", "2027-03"])
    assert latest.headers["Cache-Control"] == "public, max-age=3600"
    assert month(world, "2027-03")["situations"][0]["suffered"] == 21


@pytest.mark.parametrize("path", ["/api/barometer", "/v/barometro/preview.png"])
def test_nonsense_is_400_and_a_month_with_none_404_and_neither_is_cached(local_world, path):
    nonsense = ("", "enero", "2027-1", "2027-13", "2027-00", "2027-01-01", "2027-01%0A", "٢٠٢٧-01")
    for name, status in (*((each, 400) for each in nonsense), ("2027-01", 404), ("0000-01", 404)):
        reply = local_world.get(f"{path}?month={name}")
        assert (reply.status_code, reply.headers["Cache-Control"]) == (status, "no-store"), name
    assert refusal(local_world.get("/api/barometer?month=2027-01")) == (404, "not_found")


@pytest.mark.parametrize("wrong", ["1970-01-01T00:00", "2027-01-05T10:00", "2027-01-25T10:00"])
def test_a_clock_that_is_set_back_changes_no_month(local_world, wrong):
    world = local_world
    count_at(world, "2027-01-20T10:00", 20)
    count_at(world, "2027-02-25T10:00", 30)
    before = month(world, "2027-01")
    for item in world.items():  # January's cards are swept.
        if item.kind == "card" and "2027-01-20" in item.body:
            world.table.commit([Delete(item.key, item.version)])
    count_at(world, wrong)
    count_at(world, "2027-02-25T11:00")
    assert month(world, "2027-01") == before


def test_a_clock_that_is_set_back_within_the_month_leaves_its_later_count(local_world):
    count_at(local_world, "2027-01-20T10:00", 20)
    count_at(local_world, "2027-01-05T10:00")
    assert month(local_world, "2027-01")["cards"] == 20


@pytest.mark.parametrize(
    "wrong", ["2027-01-28T10:00", "2027-02-02T10:00", "2027-02-25T10:00", "2040-01-01T10:00"]
)
def test_a_clock_that_ran_ahead_leaves_no_trace_once_it_is_put_right(local_world, wrong):
    world = local_world
    count_at(world, "2027-01-20T10:00", 20)
    count_at(world, wrong)
    count_at(world, "2027-01-20T11:00", 1)
    latest = ok(world.get("/api/barometer"))
    assert (latest["month"], latest["cards"], latest["months"]) == ("2027-01", 21, [])
    count_at(world, "2027-01-31T20:00", 1)
    assert month(world, "2027-01")["cards"] == 22


def test_two_counts_at_once_both_end(world):
    world.table.before("commit", lambda: work_out(world))
    work_out(world)
    assert world.table.all_hooks_ran
    assert [item.kind for item in world.items()] == ["barometer", "barometer-month"]


def test_months_are_exported_and_a_stores_own_count_never_stops_an_import(admin, tmp_path):
    old, new = (World(DataFolder(tmp_path / name).open_table()) for name in ("old", "new"))
    count_at(old, "2027-01-20T10:00", 20)
    count_at(old, "2027-02-02T10:00", 1)
    exported = admin("--data", "old", "export").out
    count_at(new, "2027-02-03T10:00")

    assert admin("--data", "new", "import", stdin=exported).status == 0
    assert [month(new, name) for name in ("2027-01", "2027-02")] == [
        month(old, name) for name in ("2027-01", "2027-02")
    ]

    count_at(new, "2027-02-04T10:00", 1)
    assert "0 new, 0 overwritten" in admin("--data", "new", "import", stdin=exported).err
    assert month(new, "2027-02")["cards"] == 22
    assert "2 overwritten" in admin("--data", "new", "import", "--overwrite", stdin=exported).err
    assert month(new, "2027-02")["cards"] == 21
