from datetime import datetime

import pytest
from msgspec.structs import replace

from bingo.common.expiry import card_expiry
from tests.support.world import at_once, filled, full_marks, ok, refusal


def dealt(world):
    a, b, c, d, e, f = (situation.id for situation in world.ctx.pool[:6])
    return [a, b, None, None, c, d, None, None, e, f, None, None]


def test_an_issued_card_reads_back_without_its_secret(world):
    card = world.issue()
    secret = card.pop("secret")
    assert datetime.fromisoformat(card["expiresAt"]) == card_expiry(world.clock())
    assert (card["marks"], card["completedAt"], card["nick"], len(filled(card))) == ([0] * 12, None, None, 6)
    assert ok(world.get(f"/api/cards/{card['id'].upper()}")) == card
    private = ok(world.get(f"/api/cards/{card['id']}", secret=secret))
    assert (private["group"], private["hasEmail"]) == (None, False)
    assert secret not in str(world.items())


def test_a_card_that_the_browser_dealt_registers_even_with_a_retired_situation(world):
    world.restart(pool=[replace(world.ctx.pool[0], retired=True), *world.ctx.pool[1:7]])
    card = ok(world.post("/api/cards", {"cells": dealt(world), "id": "00000000"}), 201)
    assert [cell and cell["id"] for cell in card["cells"]] == dealt(world)
    assert card["id"] != "00000000"
    assert world.ctx.pool[0].id not in str([world.issue() for _ in range(5)])


@pytest.mark.parametrize(
    "spoil",
    [
        lambda cells: cells[:11],
        lambda cells: [],
        lambda cells: ["inventada", *cells[1:]],
        lambda cells: [cells[1], *cells[1:]],
        lambda cells: [*cells[:3], cells[4], None, *cells[5:]],
        lambda cells: [7, *cells[1:]],
        lambda cells: "abc",
    ],
)
def test_a_misdealt_card_is_refused(local_world, spoil):
    assert refusal(local_world.post("/api/cards", {"cells": spoil(dealt(local_world))})) == (400, "invalid")
    assert local_world.items() == []


def test_marks_sent_at_once_for_different_cells_are_all_kept(world):
    card = world.issue()
    at_once(lambda index=index: ok(world.mark(card, {index: 1})) for index in filled(card))
    assert ok(world.get(f"/api/cards/{card['id']}"))["marks"] == full_marks(card)


def test_bad_marks_change_nothing(local_world):
    card = local_world.issue()
    cell, blank = filled(card)[0], card["cells"].index(None)
    before = local_world.items()
    bad = [
        {cell: 3},
        {cell: True},
        {cell: "1"},
        {cell: 1.0},
        {12: 1},
        {-1: 1},
        {"٣": 1},
        {cell: 1, blank: 1},
        [1],
    ]
    assert {refusal(local_world.mark(card, marks)) for marks in bad} == {(400, "invalid")}
    assert local_world.items() == before
    ok(local_world.mark(card, {blank: 0}))


@pytest.mark.parametrize(("method", "path"), [("PATCH", ""), ("POST", "/complete"), ("DELETE", "")])
def test_only_the_owner_writes_and_the_secret_is_checked_before_the_input(world, method, path):
    card, other = world.issue(), world.issue()
    for secret in (None, "", "ñ", other["secret"]):
        reply = world.call(method, f"/api/cards/{card['id']}{path}", data="{", secret=secret)
        assert refusal(reply) == (403, "forbidden")


def test_an_optional_secret_must_still_be_right(world):
    assert refusal(world.get(f"/api/cards/{world.issue()['id']}", secret="no")) == (403, "forbidden")


def test_a_card_without_six_marks_cannot_be_completed(world):
    card = world.issue()
    assert refusal(world.post(f"/api/cards/{card['id']}/complete", {}, secret=card["secret"])) == (
        409,
        "not_complete",
    )
    five = [0 if index == filled(card)[0] else mark for index, mark in enumerate(full_marks(card))]
    assert refusal(world.complete(card, marks=five)) == (409, "not_complete")
    assert refusal(world.complete(card, marks=[1] * 12)) == (400, "invalid")
    assert refusal(world.complete(card, nick="W" * 33)) == (400, "invalid")
    assert ok(world.get(f"/api/cards/{card['id']}"))["marks"] == [0] * 12


def test_a_sung_bingo_stays_sung(world):
    card = world.issue()
    sung = ok(world.complete(card, caused=2, nick=" Mercedes "))
    assert (sung["honorific"], sung["nick"], sung["expiresAt"]) == ("Granujilla", "Mercedes", None)
    world.clock.advance(days=400)
    world.run_ttl()
    assert ok(world.complete(card, caused=6)) == sung
    assert ok(world.complete(card, caused=6, nick="")) == sung | {"nick": None}
    later = ok(world.mark(card, {filled(card)[0]: 0}))
    assert later["sungMarks"] == sung["sungMarks"] != later["marks"]
    assert refusal(world.discard(card)) == (409, "card_completed")


def test_a_discard_that_loses_to_the_bingo_keeps_the_diploma(world):
    card = world.issue()
    world.table.before("commit", lambda: ok(world.complete(card)))
    assert refusal(world.discard(card)) == (409, "card_completed")


def test_a_mark_that_loses_to_a_discard_does_not_bring_the_card_back(world):
    card = world.issue()
    world.table.before("commit", lambda: world.discard(card))
    assert refusal(world.mark(card, {filled(card)[0]: 1})) == (404, "not_found")
    assert world.items() == []


def test_discarding_twice_is_harmless(world):
    card = world.issue()
    world.table.before("commit", lambda: ok(world.discard(card), 204))
    ok(world.discard(card), 204)
    ok(world.discard(card | {"secret": "any"}), 204)
    assert refusal(world.delete("/api/cards/malformed")) == (404, "not_found")


def test_an_expired_card_is_hidden_from_reads_and_refuses_writes(world):
    card, other = world.issue(), world.issue()
    world.clock.time = datetime.fromisoformat(card["expiresAt"])
    assert refusal(world.get(f"/api/cards/{card['id']}", secret=card["secret"])) == (404, "not_found")
    assert refusal(world.mark(card, {})) == (410, "expired")
    assert refusal(world.complete(card)) == (410, "expired")
    assert refusal(world.complete(card)) == (404, "not_found")
    ok(world.discard(other), 204)
    world.run_ttl()
    assert world.items() == []


def test_a_bingo_in_the_last_instant_counts(world):
    card = world.issue()
    world.clock.time = datetime.fromisoformat(card["expiresAt"])
    world.clock.advance(milliseconds=-1)
    assert ok(world.complete(card))["completedAt"]


def test_a_card_is_never_sung_before_it_was_dealt(local_world):
    card = local_world.issue()
    local_world.clock.advance(days=-2)
    assert ok(local_world.complete(card))["completedAt"] == card["createdAt"]


def test_a_card_completes_and_verifies_after_its_situations_are_removed(world):
    card = world.issue()
    world.restart(pool=[])
    assert ok(world.complete(card))["cells"] == card["cells"]
    assert card["cells"][filled(card)[0]]["text"] in world.get(f"/v/{card['id']}").text


def test_only_its_owner_reads_an_expired_card_and_only_by_asking_for_it(local_world):
    card = local_world.issue()
    path, secret = f"/api/cards/{card['id']}", card["secret"]
    assert ok(local_world.get(f"{path}?expired=true", secret=secret))["expired"] is False
    local_world.clock.advance(days=32)
    assert ok(local_world.get(f"{path}?expired=true", secret=secret))["expired"] is True
    assert refusal(local_world.get(f"{path}?expired=true", secret="no")) == (403, "forbidden")
    for refused in (local_world.get(path, secret=secret), local_world.get(f"{path}?expired=true")):
        assert refusal(refused) == (404, "not_found")
