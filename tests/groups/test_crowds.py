"""Many requests reach one group at the same moment."""

from collections import Counter
from functools import partial

from msgspec.structs import replace

from bingo.definitions import LIMITS
from bingo.groups.service import admission
from tests.support.groups import (
    board_of,
    card_ids,
    close,
    create,
    founded,
    join,
    joined,
    standings,
    take_seat,
)
from tests.support.world import at_once, ok, refusal


def test_fifty_complete_at_once_for_one_winner_and_fifty_diplomas(world):
    group, owner = founded(world)
    cards = [owner, *(joined(world, group) for _ in range(49))]
    replies = [ok(reply) for reply in at_once(partial(world.complete, card) for card in cards)]
    [winner] = [reply["id"] for reply in replies if reply["groupWinner"]]
    board = board_of(world, group)
    assert board["winnerCardId"] == board["members"][0]["cardId"] == winner
    assert len({each["completedAt"] for each in (*replies, *board["members"])} - {None}) == 50


def test_twenty_create_one_name_at_once_for_one_group(world):
    replies = at_once(partial(create, world, world.issue()) for _ in range(20))
    assert Counter(reply.json.get("error") for reply in replies) == {None: 1, "name_taken": 19}
    assert Counter(item.kind for item in world.items()) == {
        "card": 20,
        "group": 1,
        "group-name": 1,
        "seat": 1,
    }


def test_120_join_at_once_from_one_address_and_all_get_in(world):
    group, owner = founded(world)
    cards = [world.issue() for _ in range(120)]
    assert {reply.status_code for reply in at_once(partial(join, world, group, card) for card in cards)} == {
        200
    }
    assert set(card_ids(world, group)) == {card["id"] for card in (owner, *cards)}
    assert board_of(world, group)["ownerCardId"] == owner["id"]


def test_a_crowd_fills_every_seat_at_once(local_world, monkeypatch):
    world = local_world
    monkeypatch.setattr(admission, "LIMITS", replace(LIMITS, group_seats=130))
    group, owner = founded(world, public=False)
    replies = at_once([partial(join, world, group, world.issue()) for _ in range(131)])
    assert Counter(reply.json.get("error") for reply in replies) == {None: 129, "group_full": 2}
    assert len({each["shownAs"] for each in ok(standings(world, group, owner))["members"]}) == 130

    heir = world.issue()
    assert ok(take_seat(world, group, heir, owner))["memberCount"] == 130
    other, outsider = founded(world, name="Otro")
    for asked in ({}, {"leaves": other["id"]}):
        assert refusal(join(world, group, outsider, **asked)) == (409, "group_full")
    ok(close(world, group, heir), 204)
    assert [item.kind for item in world.items() if group["id"] in str(item)] == [
        "card"
    ]  # It handed a seat on.
