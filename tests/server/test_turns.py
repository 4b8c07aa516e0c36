"""Who goes next in a lane, and whose connection is dropped when there are too many."""

import asyncio
from types import SimpleNamespace

from bingo.server import pacing
from bingo.server.connections import OpenConnections
from bingo.server.turns import Turns
from tests.support.world import at_once


def offered(turns, jobs):
    """A job's first letter is its address."""
    return [turns.offer(job[0], job) for job in jobs.split()]


def test_addresses_take_turns_and_each_keeps_its_own_order():
    turns = Turns(share=9, most=9)
    offered(turns, "a1 a2 a3 a4 b1 b2 c1")
    assert " ".join(iter(lambda: turns.take(wait=False), None)) == "a1 b1 c1 a2 b2 a3 a4"


def test_a_newcomer_goes_before_the_address_that_was_being_served():
    turns = Turns(share=9, most=9)
    offered(turns, "a1 a2")
    turns.take()
    offered(turns, "b1")
    turns.finish("a")
    assert turns.take() == "b1"


def test_an_address_has_a_share_of_the_threads_and_a_queue_of_its_own():
    turns = Turns(share=1, most=2)
    assert offered(turns, "a1 a2 a3 b1") == [True, True, False, True]
    assert [turns.take(wait=False) for _ in range(3)] == ["a1", "b1", None]
    assert offered(turns, "a3") == [False]
    turns.finish("a")
    assert (turns.take(), offered(turns, "a3")) == ("a2", [True])


def test_a_flood_on_the_event_loop_lets_another_address_start():
    started = []

    async def answer(environ):
        started.append(environ["REMOTE_ADDR"])

    async def flood_and_then_one():
        paced = pacing.Pacing(answer, None)
        addresses = ["203.0.113.1"] * 100 + ["198.51.100.1"]
        await asyncio.gather(*(paced.answer({"REMOTE_ADDR": each}) for each in addresses))

    at_once([lambda: asyncio.run(flood_and_then_one())])  # Browser tests leave a loop in this thread.
    assert started.index("198.51.100.1") <= pacing.AT_A_TIME
    assert len(started) == 101


class Connection:
    def __init__(self, name, dropped):
        self.address, self.is_idle = name[0], name.endswith("idle")
        self.transport = SimpleNamespace(abort=lambda: dropped.append(name))


def test_the_address_with_most_connections_loses_one_even_if_none_is_idle():
    connections, dropped = OpenConnections(4), []
    for name in ("b-idle", "a-first", "a-idle", "a-third", "c-new", "d-new"):
        connections.add(Connection(name, dropped))
    assert dropped == ["a-idle", "a-first"]
