import re
from base64 import b64encode

import pytest
from msgspec.json import encode
from msgspec.structs import replace

from bingo.games.model.cards import batches_of
from bingo.games.model.game import Span, find_game
from bingo.games.rules.labels import label_of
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


@pytest.mark.parametrize(("shape", "shortest", "cells"), [("4x4", 20, 16), ("5x5", 30, 25)])
def test_square_cards_differ_across_batches_and_are_known_by_their_labels(world, shape, shortest, cells):
    organiser = Organiser(world, shape=shape, situations=phrases(shortest))
    cards = organiser.cards(150) + organiser.cards(100)
    assert len({frozenset(card["cells"]) for card in cards}) == 250
    assert {len(card["cells"]) for card in cards} == {cells}
    for card in (cards[0], cards[149], cards[-1]):
        assert ok(organiser.check(card))["cells"] == card["cells"]


def test_the_largest_batch_fits_in_a_lambdas_reply(local_world):
    longest = "\n".join(f"{number:03}".ljust(120, "🔌") for number in range(200))
    body = encode({"title": "🔌" * 60, "shape": "5x5", "situations": longest})  # Escaped, it wouldn't fit.
    organiser = Organiser(local_world, ok(local_world.post("/api/games", data=body), 201))
    for reply in (organiser.ask_for(1000), organiser.send("GET")):
        assert reply.status_code < 300
        assert len(b64encode(reply.data)) < 6_000_000


def test_a_game_holds_a_thousand_batches(local_world):
    organiser = Organiser(local_world)
    organiser.batch(1, requestId="a")
    game = find_game(local_world.ctx, organiser.id)
    [first] = batches_of(local_world.ctx, game)
    others = [replace(first, id=f"{n:08}", first_serial=n, version=None) for n in range(2, 1000)]
    for batch in others:
        local_world.ctx.store.save(batch)
    spans = (*game.spans, *(Span(batch.id, batch.first_serial) for batch in others))
    local_world.ctx.store.save(replace(game, printed=999, spans=spans))
    last = organiser.batch(1, requestId="b")
    assert refusal(organiser.ask_for(1)) == (409, "game_full")
    assert organiser.batch(1, requestId="b") == last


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
    [batch] = batches_of(world.ctx, find_game(world.ctx, organiser.id))
    world.ctx.store.save(replace(batch, packed=batch.packed[12:] * 2))
    assert refusal(organiser.check(first)) == (409, "layout_mismatch")
