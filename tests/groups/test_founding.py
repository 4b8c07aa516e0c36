"""Founding a group, and its name."""

import hashlib

import pytest

from bingo import limits
from tests.support.groups import (
    close,
    create,
    founded,
    group_of,
)
from tests.support.world import ok, refusal


def kinds(world):
    return {item.kind for item in world.items()}


def test_the_founder_joins_and_repeating_the_request_gets_the_same_group(world):
    group, owner = founded(world, name="  I+D & 100%   ¿luz? ")
    described = {"name": "I+D & 100% ¿luz?", "joinPolicy": "open", "publicBoard": True, "memberCount": 1}
    described |= {"race": 1, "raceWon": False, "raceStartedAt": owner["createdAt"]}
    assert ok(world.get(f"/api/groups/{group['id']}")) == group == {"id": group["id"]} | described
    assert group_of(world, owner) == {
        "id": group["id"],
        "name": group["name"],
        "alias": "Presi",
        "race": 1,
        "cardRace": 1,
        "raceWon": False,
        "annulled": False,
    }
    assert ok(create(world, owner, name=group["name"]), 201) == group
    assert refusal(create(world, owner, name="Otro")) == (409, "already_in_group")


@pytest.mark.parametrize("terms", [{"password": None}, {"password": "otra"}, {"public": False}])
def test_founding_again_on_other_terms_is_no_repeat(local_world, terms):
    group, owner = founded(local_world, password="enchufe")
    assert ok(create(local_world, owner, password="enchufe"), 201) == group
    again = create(local_world, owner, **{"password": "enchufe"} | terms)
    assert refusal(again) == (409, "already_in_group")


@pytest.mark.parametrize("nothing", ["\u200b \u2060", "\u2800", "\u3164"])
@pytest.mark.parametrize("field", ["name", "alias"])
def test_a_name_that_shows_nothing_is_blank(local_world, field, nothing):
    assert refusal(create(local_world, local_world.issue(), **{field: nothing})) == (400, "invalid")


@pytest.mark.parametrize("first", range(3))
def test_names_that_differ_only_in_what_shows_nothing_are_one_name(local_world, first):
    names = ["Los del 3", "Los\u200b del 3\u2800", "Los \u3164 d\u2060el 3"]
    group, owner = founded(local_world, name=names[first])
    assert group["name"] == names[first]
    for name in names:
        assert refusal(create(local_world, local_world.issue(), name)) == (409, "name_taken")
    ok(close(local_world, group, owner), 204)
    assert kinds(local_world) == {"card"}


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


def test_a_name_that_is_taken_does_not_count_toward_the_limit_on_new_groups(local_world, monkeypatch):
    local_world.use_up(limits.GROUPS, leaving=100)
    founded(local_world)
    monkeypatch.delattr(hashlib, "scrypt")  # With no allowance to spend, they must cost no hash either.
    card = local_world.issue()
    assert {create(local_world, card, password="buena").status_code for _ in range(120)} == {409}
    statuses = [create(local_world, local_world.issue(), name=f"G{n}").status_code for n in range(100)]
    assert statuses == [201] * 99 + [429]


def test_a_board_is_for_members_unless_the_founder_says_otherwise(local_world):
    card = local_world.issue()
    body = {"name": "Peña", "joinPolicy": "open", "cardId": card["id"], "alias": "Presi"}
    assert ok(local_world.post("/api/groups", body, secret=card["secret"]), 201)["publicBoard"] is False
