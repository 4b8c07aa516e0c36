"""Which cards count, and what may be said of them."""

import pytest
from msgspec.structs import replace

from bingo.cards.model import Card
from bingo.common.pool import Situation
from bingo.errors import Unavailable
from bingo.store.migrations.full_pass import migrate
from bingo.store.records import Partition
from bingo.store.table import Put
from tests.support.barometer import seed, store_cards, work_out
from tests.support.formats import SNAPSHOTS, fill, world_as_it_was
from tests.support.games import Organiser
from tests.support.groups import founded
from tests.support.world import filled, ok


def counted(world):
    work_out(world)
    return ok(world.get("/api/barometer"))


def figures(world):
    return {
        each["id"]: (each["dealt"], each["suffered"], each["caused"]) for each in counted(world)["situations"]
    }


def test_before_the_first_count_there_is_an_empty_barometer(world):
    empty = {"at": None, "month": None, "cards": 0, "playing": 0, "situations": [], "months": []}
    assert ok(world.get("/api/barometer")) == empty


def test_a_card_counts_from_its_first_mark_until_it_expires_or_31_days_after_its_bingo(world):
    def cards():
        found = counted(world)
        return found["cards"], found["playing"]

    host = Organiser(world)
    [paper] = host.cards(1)
    host.win_bingo(paper)
    host.diploma(paper)
    (_, seated), sung, _unmarked = founded(world), world.issue(), world.issue()
    assert cards() == (0, 0)
    ok(world.mark(seated, {filled(seated)[0]: 1}))
    world.clock.advance(days=5)
    ok(world.complete(sung))
    assert cards() == (2, 1)
    world.clock.advance(days=31)  # The seated card has expired, and is still stored for its seat.
    assert cards() == (1, 0)
    world.clock.advance(seconds=1)
    assert cards() == (0, 0)


def test_a_sung_card_counts_as_it_was_sung(local_world):
    world = local_world
    card = world.issue()
    ok(world.complete(card, caused=1))
    ok(world.mark(card, dict.fromkeys(filled(card), 0)))
    first = card["cells"][filled(card)[0]]["id"]
    store_cards(world, 19, **{first: 1})
    assert figures(world) == {first: (20, 19, 1)}


def test_below_the_thresholds_no_mark_is_given_or_stored(world):
    store_cards(world, 10, picnic=1, aporrear=2)
    store_cards(world, 9, picnic=2, avispero=1)
    assert figures(world) == {}
    assert not any("picnic" in item.body for item in world.items() if item.kind != "card")
    store_cards(world, 1, picnic=0, retencion=1)
    assert figures(world) == {"picnic": (20, 10, 9), "aporrear": (10, 0, 10)}
    assert not any("avispero" in item.body for item in world.items() if item.kind != "card")


def test_the_most_marked_come_first_then_the_least_dealt_then_by_id(local_world):
    store_cards(local_world, 10, retencion=1, picnic=1, avispero=2, aporrear=1, conectando=0)
    store_cards(local_world, 10, retencion=1, aporrear=0)
    assert list(figures(local_world)) == ["retencion", "avispero", "picnic", "aporrear", "conectando"]


def test_a_situation_is_counted_across_its_wordings_and_flagged_once_it_is_no_longer_dealt(local_world):
    world = local_world
    for wording in ("Antes", "Después"):
        world.restart(pool=[Situation(name, f"{wording} {name}") for name in "abc"])
        store_cards(world, 10, a=1, b=1, c=1)
        world.clock.advance(hours=1)
    world.restart(pool=[Situation("a", "Ahora a"), Situation("b", "Ahora b", retired=True)])
    assert [(each["text"], each["dealt"], each["retired"]) for each in counted(world)["situations"]] == [
        ("Ahora a", 20, False),
        ("Ahora b", 20, True),
        ("Después c", 20, True),
    ]


def test_every_page_of_the_store_is_counted_once(local_world):
    seed(local_world, 333)
    found = counted(local_world)
    assert (found["cards"], sum(each["dealt"] for each in found["situations"])) == (333, 6 * 333)


@pytest.mark.parametrize("snapshot", SNAPSHOTS, ids=lambda folder: folder.name)
def test_cards_of_earlier_formats_count_the_same_before_and_after_their_migration(sqlite_table, snapshot):
    world = world_as_it_was(snapshot, fill(sqlite_table, snapshot))
    cards = Partition(list(world.ctx.store.scan())).all(Card)
    marked = [card for card in cards if not card.event and any(card.sung_marks or card.marks)]
    before = counted(world)
    assert 0 < before["cards"] == sum(not card.is_expired(world.clock()) for card in marked)
    migrate(world.table, world.ctx.keys)
    assert counted(world) == before


def test_a_card_of_a_later_release_stops_the_count_and_the_last_one_stays(world):
    store_cards(world, 20, picnic=1)
    before = counted(world)
    card = next(item for item in world.items() if item.kind == "card")
    world.table.commit([Put(replace(card, format=99, version="later"), card.version)])
    with pytest.raises(Unavailable, match="later release"):
        work_out(world)
    assert ok(world.get("/api/barometer")) == before
