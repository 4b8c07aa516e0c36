"""The browser's real card state, as two devices against the real application.

HISTORIES=5000 runs more of them. A failure names its seed.
"""

import os
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bingo.store.sqlite import SqliteTable
from tests.proofs.two_devices import PAGE, History
from tests.support.devices import running
from tests.support.world import World

HISTORIES = int(os.environ.get("HISTORIES", "200"))
START = datetime(2027, 1, 10, tzinfo=UTC)

PLANTED = {
    "gone with marks": ("cards/discarding.js", "!reply || !hasNews(card, seen, reply)", "true"),
    "mark was wiped": ("cards/requests.js", "marks: unsentMarks, trails }", "marks: unsentMarks }"),
    "name is public": (
        "cards/requests.js",
        "marks: sungMarks, nick, trails }",
        "marks: sungMarks, nick, trails: {} }",
    ),
    "bingo was not sung": ("cards/sync.js", "function leave() {\n  singAll();", "function leave() {"),
}


def run_histories(folder, count, *spoil):
    counts, world = Counter(), World(None)
    with running(folder, PAGE, spoil) as devices:
        for seed in range(count):
            table = world.table.real = SqliteTable(Path(":memory:"))
            world.clock.time = START
            history = History(world, devices, seed)
            try:
                history.play()
                history.check()
            except AssertionError as failure:
                failure.add_note(f"In the history of seed {seed}.")
                raise
            finally:
                table.close()
            counts += history.counts
    return counts


def test_nothing_is_lost_or_misnamed_in_any_history(tmp_path):
    counts = run_histories(tmp_path, HISTORIES)
    print(dict(counts))
    exercised = (
        "bingos",
        "discards",
        "rescues",
        "cells cleared",
        "public names",
        "erasures",
        "reply lost",
        "late",
    )
    assert [each for each in exercised if counts[each] < HISTORIES / 20] == []


@pytest.mark.parametrize("complaint", PLANTED)
def test_the_histories_find_a_planted_fault(tmp_path, complaint):
    with pytest.raises(AssertionError, match=complaint):
        run_histories(tmp_path, 200, PLANTED[complaint])
