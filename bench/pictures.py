"""The upright picture against the diploma, in CPU time, through the application in this process.

Each card is new and has its own name, and both of its pictures are drawn once, back to back.
"""

import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.figure import Figure
from bingo.store.sqlite import SqliteTable
from tests.support.games import Organiser
from tests.support.world import World, ok

WARM_UP, CARDS = 5, 31


def solo(world, number):
    card = world.issue()
    return ok(world.complete(card, caused=number % 4, nick=f"Conductora número {number}"))


def on_paper(world, number, **body):
    organiser = Organiser(world, shape="5x5", **body)
    [card] = organiser.cards(1)
    organiser.win_bingo(card)
    return organiser.diploma(card, nick=f"Conductora número {number}").json


def from_a_new_list(world, number):
    """None of its 24 squares has been drawn before, which happens about once a game."""
    texts = (f"Partida {number}: el poste {n} no responde, y la app tampoco" for n in range(40))
    return on_paper(world, number, situations="\n".join(texts))


def drawn(world, card):
    """The diploma's seconds, the upright picture's against those, and its bytes."""
    seconds = []
    for name in ("diploma", "story"):
        started = time.process_time()
        reply = world.get(f"/v/{card['id']}/{name}.png")
        seconds.append(time.process_time() - started)
        assert reply.status_code == 200
    return seconds[0], seconds[1] / seconds[0], len(reply.data)


def figures():
    with TemporaryDirectory() as name, closing(SqliteTable(Path(name) / "bench.sqlite3")) as table:
        world = World(table)
        for kind, winner, target in (
            ("a solo card", solo, 2),
            ("a 5×5 card", on_paper, 2),
            ("a 5×5 card of a new list", from_a_new_list, None),
        ):
            rounds = []
            for number in range(WARM_UP + CARDS):
                world.clock.advance(hours=1)  # Past the rate limits.
                rounds.append(drawn(world, winner(world, number)))
            seconds, ratios, sizes = zip(*rounds[WARM_UP:], strict=True)
            yield Figure(f"The diploma of {kind}", 1000 * median(seconds), "ms")
            yield Figure("  its upright picture, against that", median(ratios), "×", at_most=target)
            yield Figure("  the largest upright picture", max(sizes) / 1000, "KB", at_most=400)
