"""Who gets a seat, and what becomes of it."""

import hashlib

import pytest

from bingo.groups.model.board import read_board
from tests.support.groups import (
    board_of,
    card_ids,
    close,
    create,
    founded,
    group_of,
    join,
    joined,
    leave,
    new_card,
    row_of,
    seat_status,
    standings,
    take_seat,
)
from tests.support.world import ok, refusal


def test_unknown_completed_and_expired_cards_get_no_seat(world):
    stale = world.issue()
    world.clock.advance(days=32)
    group, _ = founded(world)
    done = world.issue()
    world.complete(done)
    for card, expected in (
        (done | {"id": "00000000"}, (403, "forbidden")),
        (done, (409, "card_completed")),
        (stale, (410, "expired")),
    ):
        assert refusal(join(world, group, card)) == refusal(create(world, card, name="Otro")) == expected


@pytest.mark.real_hashes
def test_a_password_is_asked_once_and_stored_as_scrypt(world):
    group, _ = founded(world, password=" contrasen\u0303a ")
    card = world.issue()
    for guess in (None, "Contraseña"):
        assert refusal(join(world, group, card, password=guess)) == (403, "wrong_password")
    ok(join(world, group, card, password="contraseña"))
    assert ok(join(world, group, card, alias="Otro alias"))["memberCount"] == 2
    assert group_of(world, card)["alias"] == "Otro alias"
    stored = read_board(world.ctx, group["id"]).group.password_hash
    text = f"{group['id']}:contraseña".encode()
    assert stored[16:] == hashlib.scrypt(text, salt=stored[:16], n=2**14, r=8, p=5, dklen=32)


def test_wrong_passwords_lock_out_a_card_after_30_and_its_address_after_300(local_world):
    group, _ = founded(local_world, password="buena")
    other, _ = founded(local_world, password="buena", name="Otro")
    for _ in range(35):
        joined(local_world, group, password="buena")
    for _ in range(10):
        joined(local_world, group, password="buena")
        card = local_world.issue()
        assert {join(local_world, group, card, password="mala").status_code for _ in range(30)} == {403}
        assert refusal(join(local_world, group, card, password="buena")) == (429, "rate_limited")
    assert refusal(join(local_world, group, local_world.issue(), password="buena")) == (429, "rate_limited")
    ok(join(local_world, other, card, password="buena"))


def test_a_new_card_takes_the_seat_and_the_seniority_without_a_password(world):
    group, old = founded(world, password="buena")
    member, new = joined(world, group, password="buena"), world.issue()
    assert refusal(take_seat(world, group, new, old | {"secret": "no"})) == (403, "forbidden")
    assert refusal(take_seat(world, group, new, world.issue())) == (403, "forbidden")
    assert ok(take_seat(world, group, new, old))["memberCount"] == 2
    assert group_of(world, old) is None
    world.discard(old)
    ok(take_seat(world, group, new, old))
    assert card_ids(world, group) == [new["id"], member["id"]]
    assert board_of(world, group)["ownerCardId"] == new["id"]


def test_only_the_owner_removes_members_or_closes_the_group(world):
    group, owner = founded(world)
    member, other, stranger = joined(world, group), joined(world, group), world.issue()
    for card in (member, stranger, owner | {"secret": "no"}):
        assert refusal(leave(world, group, other, by=card)) == (403, "forbidden")
        assert refusal(close(world, group, card)) == (403, "forbidden")
    assert refusal(leave(world, group, other | {"secret": owner["secret"]})) == (403, "forbidden")
    for _ in range(2):
        ok(leave(world, group, other, by=owner), 204)
    assert card_ids(world, group) == [owner["id"], member["id"]]
    assert ok(world.complete(other))["group"] is None

    world.complete(member)
    ok(close(world, group, owner), 204)
    ok(close(world, group, stranger), 204)
    assert refusal(standings(world, group)) == (404, "not_found")
    assert "Verificado" in world.get(f"/v/{member['id']}").text
    assert group["id"] not in str(world.items())


def test_a_member_changes_alias_or_card_and_nobody_else_gets_a_seat_that_way(local_world):
    world = local_world
    group, owner = founded(world)
    ok(join(world, group, owner, alias="Jefa", member=True))
    assert refusal(join(world, group, world.issue(), member=True)) == (403, "forbidden")
    card = new_card(world, group, owner, member=True, alias=None)
    assert row_of(world, group, card)["alias"] == "Jefa"
    assert refusal(join(world, group, owner, member=True)) == (403, "forbidden")
    assert refusal(join(world, group, world.issue(), alias=None)) == (400, "invalid")
    assert refusal(join(world, group, card, alias=" ", member=True)) == (400, "invalid")
    assert card_ids(world, group) == [card["id"]]


def test_a_card_changes_group_in_one_step_or_not_at_all(world):
    old, card = founded(world, name="Antiguo")
    group, _ = founded(world, password="buena")
    before = world.items()
    assert refusal(join(world, group, card, password="mala", leaves=old["id"])) == (403, "wrong_password")
    assert refusal(join(world, group, card, password="buena", leaves="00000000")) == (409, "already_in_group")
    assert world.items() == before
    for _ in range(2):
        assert ok(join(world, group, card, password="buena", leaves=old["id"]))["memberCount"] == 2
    assert group_of(world, card)["id"] == group["id"]
    assert old["id"] not in str(world.items())


def test_a_card_learns_what_became_of_its_seat(world):
    group, owner = founded(world, public=False)
    first, removed, gone = (joined(world, group) for _ in range(3))
    second = new_card(world, group, first)
    world.discard(first)
    leave(world, group, removed, by=owner)
    leave(world, group, gone)
    assert [
        tuple(ok(seat_status(world, group, card)).values()) for card in (first, second, removed, gone)
    ] == [
        ("handedOn", second["id"]),
        ("seated", second["id"]),
        ("removed", None),
        ("out", None),
    ]
    for card in (first, second, removed):
        assert refusal(seat_status(world, group, card | {"secret": owner["secret"]})) == (403, "forbidden")
    ok(join(world, group, removed))
    leave(world, group, removed)
    assert ok(seat_status(world, group, removed))["state"] == "out"


def test_a_removal_finds_the_member_who_has_taken_a_new_card_but_an_old_card_cannot_leave_for_them(world):
    group, owner = founded(world)
    first = joined(world, group)
    third = new_card(world, group, new_card(world, group, first))
    ok(leave(world, group, first), 204)
    assert card_ids(world, group) == [owner["id"], third["id"]]
    ok(leave(world, group, first, by=owner), 204)
    heir = new_card(world, group, owner)
    ok(leave(world, group, owner, by=heir), 204)
    assert (card_ids(world, group), group_of(world, third)) == ([heir["id"]], None)
