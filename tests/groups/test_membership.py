import hashlib

import pytest

from bingo.features.groups.records import read_board
from tests.support.groups import (
    close,
    create,
    founded,
    group_of,
    join,
    joined,
    leave,
    member_ids,
    standings,
    take_seat,
)
from tests.support.world import filled, ok, refusal


def kinds(world):
    return {item.kind for item in world.items()}


def test_the_founder_joins_and_repeating_the_request_gets_the_same_group(world):
    group, owner = founded(world, name="  I+D & 100%   ¿luz? ")
    described = {"name": "I+D & 100% ¿luz?", "joinPolicy": "open", "publicBoard": True, "memberCount": 1}
    assert ok(world.get(f"/api/groups/{group['id']}")) == group == {"id": group["id"]} | described
    assert group_of(world, owner) == {"id": group["id"], "name": group["name"], "alias": "Presi"}
    assert ok(create(world, owner, name=group["name"]), 201) == group
    assert refusal(create(world, owner, name="Otro")) == (409, "already_in_group")


@pytest.mark.parametrize("terms", [{"password": None}, {"password": "otra"}, {"public": False}])
def test_founding_again_on_other_terms_is_no_repeat(local_world, terms):
    group, owner = founded(local_world, password="enchufe")
    assert ok(create(local_world, owner, password="enchufe"), 201) == group
    again = create(local_world, owner, **{"password": "enchufe"} | terms)
    assert refusal(again) == (409, "already_in_group")


@pytest.mark.parametrize("field", ["name", "alias"])
def test_a_name_that_shows_nothing_is_blank(local_world, field):
    assert refusal(create(local_world, local_world.issue(), **{field: "\u200b \u2060"})) == (400, "invalid")


def test_names_are_unique_whatever_their_case_or_spacing(world):
    founded(world, name="Peña Straße")
    assert refusal(create(world, world.issue(), name="PEN\u0303A  STRASSE")) == (409, "name_taken")
    ok(create(world, world.issue(), name="Pena Straße"), 201)


@pytest.mark.parametrize(
    "fields",
    [
        {"name": " "},
        {"name": "x" * 41},
        {"alias": "\u202e"},
        {"alias": "x" * 33},
        {"joinPolicy": "password"},
        {"password": " abc "},
        {"password": "x" * 65},
        {"joinPolicy": "secret"},
        {"publicBoard": 1},
    ],
    ids=str,
)
def test_a_bad_field_is_refused_after_the_secret_is_checked(local_world, fields):
    card = local_world.issue()
    assert refusal(create(local_world, card, **fields)) == (400, "invalid")
    assert refusal(create(local_world, card | {"secret": "no"}, **fields)) == (403, "forbidden")
    assert kinds(local_world) == {"card"}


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


def test_300_wrong_passwords_lock_one_address_out_of_one_group(local_world, monkeypatch):
    monkeypatch.setattr(hashlib, "scrypt", lambda text, **_: hashlib.sha256(text).digest())
    group, _ = founded(local_world, password="buena")
    other, _ = founded(local_world, password="buena", name="Otro")
    for _ in range(35):
        joined(local_world, group, password="buena")
    card = local_world.issue()
    assert {join(local_world, group, card, password="mala").status_code for _ in range(300)} == {403}
    assert refusal(join(local_world, group, card, password="buena")) == (429, "rate_limited")
    ok(join(local_world, other, card, password="buena"))


def test_one_address_creates_100_groups_an_hour(local_world):
    statuses = [create(local_world, local_world.issue(), name=f"G{n}").status_code for n in range(101)]
    assert statuses == [201] * 100 + [429]


def test_the_board_ranks_by_progress_and_the_first_bingo_wins(world):
    group, idle = founded(world)
    scattered, lined, second, first = (joined(world, group) for _ in range(4))
    world.mark(scattered, dict.fromkeys(filled(scattered)[1:3], 2))
    world.mark(lined, dict.fromkeys(filled(lined)[:2], 1))
    assert [ok(world.complete(card))["groupWinner"] for card in (first, second, first)] == [True, False, True]
    world.mark(first, {filled(first)[0]: 0})
    board = ok(standings(world, group))
    assert [(each["cardId"], each["marked"], each["lines"]) for each in board["members"]] == [
        (first["id"], 6, 3),
        (second["id"], 6, 3),
        (lined["id"], 2, 1),
        (scattered["id"], 2, 0),
        (idle["id"], 0, 0),
    ]
    assert (board["winnerCardId"], board["ownerCardId"]) == (first["id"], idle["id"])


def test_a_win_is_final_when_the_winner_leaves(world):
    group, winner = founded(world)
    other = joined(world, group)
    won_at = ok(world.complete(winner))["completedAt"]
    ok(leave(world, group, winner), 204)
    assert ok(world.complete(other))["groupWinner"] is False
    board = ok(standings(world, group))
    assert (board["winnerCardId"], board["wonAt"], board["ownerCardId"]) == (None, won_at, other["id"])


def test_a_new_card_takes_the_seat_and_the_seniority_without_a_password(world):
    group, old = founded(world, password="buena")
    member, new = joined(world, group, password="buena"), world.issue()
    assert refusal(take_seat(world, group, new, old | {"secret": "no"})) == (403, "forbidden")
    assert refusal(take_seat(world, group, new, world.issue())) == (403, "forbidden")
    assert ok(take_seat(world, group, new, old))["memberCount"] == 2
    assert group_of(world, old) is None
    world.discard(old)
    ok(take_seat(world, group, new, old))
    assert member_ids(world, group) == [new["id"], member["id"]]
    assert ok(standings(world, group))["ownerCardId"] == new["id"]


def test_only_the_owner_removes_members_or_closes_the_group(world):
    group, owner = founded(world)
    member, other, stranger = joined(world, group), joined(world, group), world.issue()
    for card in (member, stranger, owner | {"secret": "no"}):
        assert refusal(leave(world, group, other, by=card)) == (403, "forbidden")
        assert refusal(close(world, group, card)) == (403, "forbidden")
    assert refusal(leave(world, group, other | {"secret": owner["secret"]})) == (403, "forbidden")
    for _ in range(2):
        ok(leave(world, group, other, by=owner), 204)
    assert member_ids(world, group) == [owner["id"], member["id"]]

    world.complete(member)
    ok(close(world, group, owner), 204)
    ok(close(world, group, stranger), 204)
    assert refusal(standings(world, group)) == (404, "not_found")
    assert "Verificado" in world.get(f"/v/{member['id']}").text
    assert group["id"] not in str(world.items())


@pytest.mark.parametrize(
    "way_out", [lambda w, group, card: leave(w, group, card), lambda w, _, card: w.discard(card)]
)
def test_a_group_goes_with_its_last_member(world, way_out):
    group, owner = founded(world)
    ok(way_out(world, group, owner), 204)
    assert kinds(world) <= {"card"}


def test_a_members_only_board_shows_in_nothing_public(world):
    group, owner = founded(world, public=False, alias="Incógnita")
    stranger = world.issue()
    for card in (None, stranger, owner | {"secret": "no"}, owner | {"id": "00000000"}):
        assert refusal(standings(world, group, card)) == (403, "members_only")
    world.complete(owner)
    assert ok(standings(world, group, owner))["winnerCardId"] == owner["id"]
    for path in (f"/g/{group['id']}", f"/api/groups/{group['id']}"):
        assert not any(private in world.get(path).text for private in ("Incógnita", owner["id"]))
    for path in ("/api/cards/", "/c/", "/v/"):
        assert not any(
            private in world.get(path + owner["id"]).text for private in (group["id"], group["name"])
        )


def test_a_public_board_still_refuses_a_wrong_secret(world):
    group, owner = founded(world)
    assert refusal(standings(world, group, owner | {"secret": "no"})) == (403, "forbidden")


@pytest.mark.parametrize("ttl_has_run", [False, True])
def test_cards_that_expire_leave_no_ghost_ownerless_group_or_blocked_name(world, ttl_has_run):
    def wait(days):
        world.clock.advance(days=days)
        if ttl_has_run:
            world.run_ttl()

    group, _ = founded(world)
    for _ in range(6):  # A relay that lasts well past the group's first lease.
        wait(20)
        heir = joined(world, group)
    wait(20)
    assert member_ids(world, group) == [heir["id"]] == [ok(standings(world, group))["ownerCardId"]]
    assert refusal(create(world, world.issue())) == (409, "name_taken")
    wait(20)
    assert refusal(join(world, group, world.issue())) == (404, "not_found")
    assert founded(world)[0]["id"] != group["id"]
    wait(100)
    world.run_ttl()
    assert world.items() == []


def test_a_won_group_lasts_as_long_as_its_winner(world):
    group, winner = founded(world)
    world.complete(winner)
    world.clock.advance(days=900)
    world.run_ttl()
    assert member_ids(world, group) == [winner["id"]]
    assert refusal(create(world, world.issue())) == (409, "name_taken")


def test_a_group_holds_200_and_its_board_costs_two_store_calls(local_world):
    world = local_world
    group, owner = founded(world, public=False)
    for _ in range(199):
        joined(world, group)
    assert refusal(join(world, group, world.issue())) == (409, "group_full")
    world.table.calls.clear()
    assert len(ok(standings(world, group, owner))["members"]) == 200
    assert world.table.calls == ["list", "get"]
    assert ok(take_seat(world, group, world.issue(), owner))["memberCount"] == 200
