"""What the board shows, and to whom."""

import pytest

from bingo.groups.rules.aliases import repeat_numbers, shown_as
from tests.support.groups import (
    board_of,
    founded,
    joined,
    leave,
    sing,
    standings,
)
from tests.support.world import filled, ok, refusal


def test_the_board_ranks_by_progress_and_the_first_bingo_wins(world):
    group, idle = founded(world)
    scattered, lined, second, first = (joined(world, group) for _ in range(4))
    world.mark(scattered, dict.fromkeys(filled(scattered)[1:3], 2))
    world.mark(lined, dict.fromkeys(filled(lined)[:2], 1))
    assert [ok(world.complete(card))["groupWinner"] for card in (first, second, first)] == [True, False, True]
    world.mark(first, {filled(first)[0]: 0})
    board = board_of(world, group)
    assert [(each["cardId"], each["marked"], each["lines"]) for each in board["members"]] == [
        (first["id"], 6, 3),
        (second["id"], 6, 3),
        (lined["id"], 2, 1),
        (scattered["id"], 2, 0),
        (idle["id"], 0, 0),
    ]
    assert (board["winnerCardId"], board["ownerCardId"]) == (first["id"], idle["id"])
    joined(world, group)
    assert [each["place"] for each in board_of(world, group)["members"]] == [1, 2, 3, 4, 5, 5]


def test_a_win_stands_when_the_winner_leaves(world):
    group, winner = founded(world)
    other = joined(world, group)
    won_at = ok(world.complete(winner))["completedAt"]
    ok(leave(world, group, winner), 204)
    assert ok(world.complete(other))["groupWinner"] is False
    board = board_of(world, group)
    assert (board["winnerCardId"], board["winnerAlias"], board["wonAt"]) == (None, None, won_at)
    assert (board["ownerCardId"], board["members"][0]["place"]) == (other["id"], 2)


def test_a_members_only_board_shows_in_nothing_public(world):
    group, owner = founded(world, public=False, alias="Incógnita")
    stranger = world.issue()
    for card in (None, stranger, owner | {"secret": "no"}, owner | {"id": "00000000"}):
        assert refusal(standings(world, group, card)) == (403, "members_only")
    world.complete(owner)
    assert board_of(world, group, owner)["winnerCardId"] == owner["id"]
    for path in (f"/g/{group['id']}", f"/api/groups/{group['id']}"):
        assert not any(private in world.get(path).text for private in ("Incógnita", owner["id"]))
    for path in ("/api/cards/", "/c/", "/v/"):
        assert not any(
            private in world.get(path + owner["id"]).text for private in (group["id"], group["name"])
        )


def test_a_public_board_still_refuses_a_wrong_secret(world):
    group, owner = founded(world)
    assert refusal(standings(world, group, owner | {"secret": "no"})) == (403, "forbidden")


def test_members_with_one_alias_are_told_apart_and_the_winner_is_named_so(local_world):
    world = local_world
    group, _ = founded(world, alias="Ana")
    second = joined(world, group, alias="ana")
    sing(world, second)
    board = board_of(world, group)
    assert [(each["alias"], each["shownAs"]) for each in board["members"]] == [
        ("ana", "ana (2)"),
        ("Ana", "Ana"),
    ]
    assert board["winnerAlias"] == "ana (2)"


@pytest.mark.parametrize(
    ("aliases", "shown"),
    [
        (["Ana", "ANA", "Luis", "ana"], ["Ana", "ANA (2)", "Luis", "ana (3)"]),
        (["Ana", "Ana", "ana (2)", "Ana (2)"], ["Ana", "Ana (3)", "ana (2)", "Ana (2) (2)"]),
        (["Ana", "A\u200bna"], ["Ana", "A\u200bna (2)"]),
        (["Straße", "STRASSE"], ["Straße", "STRASSE (2)"]),
    ],
)
def test_repeated_aliases_are_numbered(aliases, shown):
    assert list(map(shown_as, aliases, repeat_numbers(aliases))) == shown


def test_a_board_that_has_not_changed_is_a_304_for_those_who_may_see_it(local_world):
    world = local_world
    group, owner = founded(world, public=False)
    path = f"/api/groups/{group['id']}/standings?card={owner['id']}"
    seen = {"If-None-Match": world.get(path, secret=owner["secret"]).headers["ETag"]}
    assert seen["If-None-Match"].startswith('W/"')
    world.clock.advance(days=1)
    again = world.get(path, secret=owner["secret"], headers=seen)
    assert (again.status_code, again.data) == (304, b"")
    assert refusal(world.get(path, headers=seen)) == (403, "members_only")
    world.mark(owner, {filled(owner)[0]: 1})
    assert ok(world.get(path, secret=owner["secret"], headers=seen))["members"][0]["marked"] == 1
