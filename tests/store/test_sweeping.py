"""Expired records leave SQLite in small steps, and a wrong clock takes none that is still in play."""

import threading

from bingo.server import upkeep
from bingo.store import sweeping
from bingo.store.sweeping import Sweeper
from tests.support.games import Organiser
from tests.support.groups import founded
from tests.support.world import ok


def run(world, hours):
    """A server starts, and runs for so long."""
    sweeper = Sweeper(world.table.real)
    for _ in range(hours * 60):
        world.clock.advance(minutes=1)
        sweeper.step(world.clock(), 60)


def stored(world):
    return [item for item in world.items() if item.key != sweeping.KEY]


def test_a_clock_that_is_400_days_ahead_for_an_evening_destroys_nothing(local_world):
    world = local_world
    card, host, _ = world.issue(), Organiser(world), founded(world)
    for hours_before in (0, 23, 13):  # So that a day of running ends during the evening, and soon after it.
        run(world, hours_before)
        before = stored(world)
        world.clock.advance(days=400)
        world.issue()
        Organiser(world)
        assert world.complete(card).status_code == 404
        ok(world.delete(host.path, secret="anyone's"), 204)
        run(world, 12)
        world.clock.advance(days=-400)
        run(world, 24)
        assert set(before) <= set(stored(world))
    ok(world.complete(card))
    host.call([1])


def test_what_has_expired_goes_within_two_days_of_running_however_many_evenings_they_take(local_world):
    world = local_world
    expired, sung = world.issue(), world.issue()
    ok(world.complete(sung))
    run(world, 1)
    world.clock.advance(days=40)
    for _ in range(8):
        run(world, 6)
        world.clock.advance(hours=18)
    assert [card["id"] in str(stored(world)) for card in (expired, sung)] == [False, True]


def test_a_laptop_that_sleeps_is_not_running(local_world):
    card = local_world.issue()
    local_world.clock.advance(days=400)
    sweeper = Sweeper(local_world.table.real)
    for _ in range(5):
        sweeper.step(local_world.clock(), sweeping.DOUBT_SECONDS)
    assert card["id"] in str(stored(local_world))


def expired_and_trusted(world, count):
    world.clock.advance(days=-50)
    for _ in range(count):
        world.issue()
    world.clock.advance(days=50)
    world.ctx.store.save(sweeping.Sweeping(noted=world.clock(), trusted=world.clock()))


def test_a_step_is_small_and_says_whether_more_is_left(local_world):
    expired_and_trusted(local_world, sweeping.STEP + 1)
    sweeper = Sweeper(local_world.table.real)
    steps = [(sweeper.step(local_world.clock(), 0), len(stored(local_world))) for _ in range(2)]
    assert steps == [(True, 1), (False, 0)]


def test_a_counter_goes_as_soon_as_it_ends(local_world):
    table, now = local_world.table.real, local_world.clock()
    for name, seconds in (("ended", 0), ("running", 1)):
        table.bump(name, int(now.timestamp()) + seconds)
    Sweeper(table).step(now, 0)
    assert [table.bump(name, 0) for name in ("ended", "running")] == [1, 2]


def test_the_server_sweeps_in_the_background(local_world, monkeypatch):
    expired_and_trusted(local_world, 2 * sweeping.STEP + 1)
    monkeypatch.setattr(upkeep, "_ROUND_SECONDS", 0.01)
    emptied, table = threading.Event(), local_world.table.real
    monkeypatch.setattr(table, "scrub", lambda wait: stored(local_world) or emptied.set())
    with upkeep.kept_up(table):
        assert emptied.wait(30)
