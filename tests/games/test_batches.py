import re

import pytest
from msgspec.structs import replace

from bingo.features.games import records
from bingo.rules.labels import label_of
from tests.support.games import Organiser, phrases, squares, with_wrong_code
from tests.support.tables import outage
from tests.support.world import at_once, ok, refusal


@pytest.mark.parametrize("count", [1, 7, 1000])
def test_a_batch_has_exactly_the_cards_asked_for_and_reads_the_same_again(world, count):
    organiser = Organiser(world)
    batch = organiser.batch(count)
    assert len({frozenset(squares(card)) for card in batch["cards"]}) == len(batch["cards"]) == count
    assert batch["cards"][0]["serial"] == 1
    assert ok(organiser.send("GET", f"/batches/{batch['id']}")) == batch
    assert refusal(world.get(f"{organiser.path}/batches/{batch['id']}")) == (403, "forbidden")
    assert (organiser.game()["printed"], organiser.game()["batches"]) == (count, [batch["id"]])


@pytest.mark.parametrize("count", [0, 1001, -1, 1.5, "7", True, None, 10**30])
def test_any_other_count_is_refused(local_world, count):
    assert refusal(Organiser(local_world).ask_for(count)) == (400, "invalid")


def test_batches_made_at_one_moment_share_neither_a_serial_nor_six_situations(world):
    organiser = Organiser(world, situations=phrases(13))
    cards = [card for batch in at_once([lambda: organiser.cards(25)] * 6) for card in batch]
    assert len({card["serial"] for card in cards}) == len({frozenset(squares(card)) for card in cards}) == 150
    assert organiser.game()["printed"] == 150


def test_a_request_that_races_its_own_repeat_makes_one_batch(world):
    organiser = Organiser(world)
    repeats = []
    world.table.before("commit", lambda: repeats.append(organiser.batch(5, requestId="a")))
    assert [organiser.batch(5, requestId="a")] == repeats
    assert organiser.batch(5, requestId="b")["cards"][0]["serial"] == 6


@pytest.mark.parametrize("moment", ["before", "after"])
def test_a_batch_whose_commit_fails_is_whole_or_absent(world, moment):
    organiser = Organiser(world)
    getattr(world.table, moment)("commit", outage)
    assert refusal(organiser.ask_for(5, requestId="a")) == (503, "unavailable")
    assert organiser.game()["printed"] == (5 if moment == "after" else 0)
    assert [card["serial"] for card in organiser.batch(5, requestId="a")["cards"]] == [1, 2, 3, 4, 5]
    assert organiser.game()["printed"] == 5


def test_twelve_phrases_refuse_400_cards_and_say_exactly_how_many_they_bear(local_world):
    organiser = Organiser(local_world, situations=phrases(12))
    before = local_world.items()
    response = organiser.ask_for(400)
    assert (refusal(response), local_world.items()) == ((409, "pool_exhausted"), before)
    most = int(re.search(r"Pide (\d+) como mucho", response.json["message"])[1])
    assert refusal(organiser.ask_for(most + 1)) == (409, "pool_exhausted")
    serials = {card["serial"] for card in organiser.cards(most)}
    assert len(serials) == organiser.game()["printed"] == most
    passed_over = min(set(range(1, max(serials))) - serials)
    label = str(label_of(local_world.ctx.keys, organiser.id, passed_over))
    assert refusal(organiser.check({"label": label})) == (404, "not_found")


def test_a_game_holds_ten_thousand_cards(local_world):
    organiser = Organiser(local_world)
    batches = [organiser.cards(1000) for _ in range(10)]
    assert refusal(organiser.ask_for(1)) == (409, "game_full")
    for card in (cards[end] for cards in batches for end in (0, -1)):
        assert ok(organiser.check(card))["cells"] == card["cells"]


def test_a_typo_of_shape_is_told_apart_from_a_card_that_is_not_ours(world):
    organiser, other = Organiser(world), Organiser(world)
    label = organiser.cards(2)[0]["label"]
    expected = {
        label[:-1]: (400, "bad_label"),
        with_wrong_code(label): (403, "forged_label"),
        "2" + label[1:]: (403, "forged_label"),
        "9" * 22 + label[1:]: (403, "forged_label"),
        other.cards(1)[0]["label"]: (403, "forged_label"),
        str(label_of(world.ctx.keys, organiser.id, 3)): (404, "not_found"),
    }
    assert {typed: refusal(organiser.check({"label": typed})) for typed in expected} == expected
    assert ok(organiser.check({"label": f" 00{label.lower().replace('-', ' ')}\r\n"}))["label"] == label


def test_a_stored_card_that_differs_from_its_drawing_is_refused(world):
    organiser = Organiser(world)
    first, _ = organiser.cards(2)
    [batch] = records.batches_of(world.ctx, records.find(world.ctx, organiser.id))
    world.ctx.store.save(replace(batch, packed=batch.packed[12:] * 2))
    assert refusal(organiser.check(first)) == (409, "layout_mismatch")
