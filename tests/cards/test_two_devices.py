"""What the server does for a device whose view may be stale."""

import pytest

from tests.support.groups import founded, join, take_seat
from tests.support.mail import link_email
from tests.support.world import filled, full_marks, ok, refusal


def read(world, card):
    return ok(world.get(f"/api/cards/{card['id']}", secret=card["secret"]))


def discard_at(world, card, revision):
    return world.delete(f"/api/cards/{card['id']}?revision={revision}", secret=card["secret"])


def edit_cell(world, card, mark, *trail):
    cell = str(filled(card)[0])
    body = {"marks": {cell: mark}, "trails": {cell: trail}}
    return ok(world.call("PATCH", f"/api/cards/{card['id']}", body, secret=card["secret"]))["marks"][
        int(cell)
    ]


def edit_name(world, card, nick, *trail):
    return ok(world.complete(card, nick=nick, trails={"nick": trail}))["nick"]


def forget(world, card, *trail):
    ok(world.post(f"/api/cards/{card['id']}/forget", {"trails": {"nick": trail}}, secret=card["secret"]), 204)


CHANGES = {
    "marking": lambda world, card: world.mark(card, {filled(card)[0]: 1}),
    "completing": lambda world, card: world.complete(card),
    "linking an email": link_email,
    "taking a seat": lambda world, card: join(world, founded(world)[0], card),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_discard_is_stale_after_a_change_even_one_that_lands_meanwhile(world, change):
    card = world.issue()
    seen = read(world, card)["revision"]
    world.table.before("commit", lambda: CHANGES[change](world, card))
    assert refusal(discard_at(world, card, seen)) == (409, "stale")
    assert read(world, card)["revision"] != seen


def test_handing_a_seat_on_leaves_the_revision_that_was_seen(world):
    group, old = founded(world)
    seen = read(world, old)["revision"]
    ok(take_seat(world, group, world.issue(), old))
    assert refusal(discard_at(world, old, "dos")) == (400, "invalid")
    for _ in range(2):
        ok(discard_at(world, old, seen), 204)
    assert world.get(f"/api/cards/{old['id']}").status_code == 404


def test_a_cell_is_cleared_only_of_a_mark_that_was_seen_or_is_ones_own_and_stays_cleared(world):
    card = world.issue()
    assert edit_cell(world, card, 1, "b1") == 1
    assert edit_cell(world, card, 1, "a1") == 1
    assert edit_cell(world, card, 0, "a1", "a2") == 1
    assert edit_cell(world, card, 0, "b1", "a3") == 0
    assert edit_cell(world, card, 1, "b1") == 0
    assert edit_cell(world, card, 2, "b1", "b2") == 2
    assert edit_cell(world, card, 0, "b1", "b2", "b3") == 0


def test_a_bingo_with_changes_keeps_another_devices_mark_and_fills_a_cell_that_it_cleared(world):
    card = world.issue()
    changed, cleared, *_, sixth = filled(card)
    world.mark(card, dict.fromkeys(filled(card)[:5], 1) | {changed: 2, cleared: 0})
    seen = full_marks(card)
    seen[sixth] = 2
    sung = ok(world.complete(card, marks=seen, changes={sixth: 2}))["sungMarks"]
    assert [sung[cell] for cell in filled(card)] == [2, 1, 1, 1, 1, 2]


def test_a_bingo_without_changes_replaces_every_mark(world):
    card = world.issue()
    world.mark(card, {filled(card)[0]: 2})
    assert ok(world.complete(card, trails={}))["sungMarks"] == full_marks(card)


def test_a_bingo_that_changes_a_blank_or_a_missing_cell_is_refused(world):
    card = world.issue()
    for cell in (card["cells"].index(None), 12):
        assert refusal(world.complete(card, changes={cell: 1})) == (400, "invalid")


def test_a_name_that_is_sent_again_yields_to_what_was_done_since(world):
    card = world.issue()
    assert edit_name(world, card, "Ana", "a1") == "Ana"
    assert edit_name(world, card, "Anita", "a1", "a2") == "Anita"
    assert edit_name(world, card, "Ana", "a1") == "Anita"
    assert edit_name(world, card, "", "b1") is None
    assert edit_name(world, card, "Anita", "a1", "a2") is None
    assert edit_name(world, card, "Anita", read(world, card)["edits"]["nick"], "a3") == "Anita"


def test_forgetting_stops_a_name_that_is_on_its_way_and_not_its_bingo(world):
    card = world.issue()
    forget(world, card, "b1")
    assert edit_name(world, card, "Ana", "a1") is None
    assert read(world, card)["completedAt"]
    assert edit_name(world, card, "Bea", "b1", "b2") == "Bea"


def test_an_erasure_does_not_carry_its_devices_next_name_past_another_erasure(world):
    card = world.issue()
    forget(world, card, "b1")
    forget(world, card, "a1")
    assert edit_name(world, card, "Ana", "a1", "a2") is None


@pytest.mark.parametrize("nick", ["\u200b", "\u2060 \u2800", "\u3164", "\uffa0\ufe0f", "\U000e0020"])
def test_a_name_that_shows_nothing_is_no_name(local_world, nick):
    card = local_world.issue()
    local_world.complete(card, nick="Ana")
    assert ok(local_world.complete(card, nick=nick))["nick"] is None
