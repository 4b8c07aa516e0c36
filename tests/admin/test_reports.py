"""The newsletter's list and the stats."""

import csv
import io
import json
from collections import Counter

import pytest

from bingo.store.data_folder import DataFolder
from bingo.store.dynamo import DynamoTable
from tests.support.games import Organiser
from tests.support.groups import founded
from tests.support.mail import linked_card
from tests.support.world import SITE, World, filled, full_marks, ok


def test_the_newsletter_is_csv_that_no_spreadsheet_runs_and_its_links_work(world, admin):
    for start in "=+-":
        world.clock.advance(seconds=1)
        linked_card(world, f"{start}1+1@example.com", newsletter=True)
    rows = list(csv.DictReader(io.StringIO(admin("newsletter").out)))
    assert [row["email"] for row in rows] == [
        "ana@example.com",
        *(f"'{start}1+1@example.com" for start in "=+-"),
    ]
    world.post(rows[0]["unsubscribeUrl"].removeprefix(SITE))
    assert "ana@" not in admin("newsletter").out


@pytest.mark.parametrize("store", ["sqlite", "dynamo"])
def test_stats_count_what_is_alive_and_each_situations_marks(admin, request, monkeypatch, tmp_path, store):
    if store == "dynamo":
        monkeypatch.setenv("BINGO_TABLE", "bingo")
        world = World(DynamoTable(request.getfixturevalue("dynamo"), "bingo"))
    else:
        world = World(DataFolder(tmp_path / ".bingo").open_table())
    host = Organiser(world)
    [paper] = host.cards(1)
    host.win_bingo(paper)
    host.diploma(paper)
    _, playing = founded(world)
    ok(world.mark(playing, {filled(playing)[0]: 2}))
    winner = linked_card(world, newsletter=True)
    ok(world.complete(winner, caused=2))
    ok(world.mark(winner, {filled(winner)[0]: 0}))  # The diploma keeps what was sung.
    world.clock.advance(days=-33)  # This card has expired, but its group lasts.
    founded(world, name="En reposo")
    world.clock.advance(days=-370)  # This card and its group have lapsed, and are still stored.
    founded(world, name="Los de antes")

    result = admin("stats")

    counts = json.loads(result.out)
    situations = counts.pop("situations")
    assert counts == {"cards": 1, "diplomas": 2, "groups": 2, "games": 1, "subscribers": 1}
    marked = Counter()
    for card, marks in ((playing, {filled(playing)[0]: 2}), (winner, dict(enumerate(full_marks(winner, 2))))):
        marked.update((card["cells"][index]["id"], marks.get(index, 0)) for index in filled(card))
    assert situations == [
        {
            "id": name,
            "text": text,
            "dealt": marked[name, 0] + marked[name, 1] + marked[name, 2],
            "suffered": marked[name, 1],
            "caused": marked[name, 2],
        }
        for name, text in sorted((each.id, each.text) for each in world.ctx.pool if not each.retired)
    ]
    assert f"Counted {len(world.items())} records." in result.err
